mod bindings;
mod session;
