//! What is loaded is read as it was meant, and what is saved comes back whole.
