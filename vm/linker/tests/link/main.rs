//! Links small dex files, which are written from a line of text for each class.

mod definitions;
mod fields;
mod program;
mod resolution;
mod vtables;
