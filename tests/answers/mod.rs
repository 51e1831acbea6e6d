//! What an answer says about its own figures.
