//! Characters, shared state and the round: plain data, cheap to fork, compare and hash.

mod kind;
mod name;
mod name_map;
mod owner;
mod slot;
mod state;
mod stored;
mod value;

pub(crate) use kind::Kind;
pub use name::Name;
pub(crate) use name_map::NameMap;
pub(crate) use owner::Owner;
pub(crate) use slot::{Slot, entry_at};
pub(crate) use state::World;
pub(crate) use stored::{FieldId, StoredFields};
pub use value::Value;
pub(crate) use value::{Values, weight_of};
