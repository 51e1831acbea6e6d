//! A script does what it says, or is an error.
