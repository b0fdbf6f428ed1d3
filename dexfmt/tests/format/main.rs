//! The reader, the writer and the lifter, against each other and against Android's tools.

mod container;
mod damage;
mod instructions;
mod limits;
mod peers;
mod round_trip;
mod support;
