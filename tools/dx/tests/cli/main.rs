//! `fulmar-dx` as users run it. What the output does when run is tested in `tests/programs`.

mod archives;
mod code;
mod damage;
mod flags;
mod libraries;
mod linking;
mod support;
