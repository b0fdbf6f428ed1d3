//! Each rule, on hierarchies that are written out in a line for each class.

mod access;
mod classes;
mod polymorphic;
mod resolve;
mod select;
