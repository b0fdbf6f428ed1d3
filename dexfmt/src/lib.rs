//! The dex format.
