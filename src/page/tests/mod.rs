//! What ties the page to the library.

mod bindings;
