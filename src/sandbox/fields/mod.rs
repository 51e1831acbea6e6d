//! What reading and writing a field means, and the records that are kept of both.

mod bounds;
mod costs;
mod dependents;
mod facets;
mod held_cards;
mod inputs;
mod item_copies;
mod item_lists;
mod past;
mod periods;
mod possessions;
mod reading;
mod reads;
mod scene;
mod timers;
mod trace;
mod writing;

pub(crate) use dependents::{Dependents, Watch};
pub(crate) use inputs::FieldInputs;
pub(crate) use past::{HookScope, OldValues, Past};
pub(crate) use periods::PeriodStart;
pub(crate) use possessions::Possession;
pub(crate) use reading::Fields;
pub(crate) use reads::{Dependency, Reads};
pub(crate) use scene::{Scene, Write};
pub(crate) use trace::Trace;
