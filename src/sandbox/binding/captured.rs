//! Variables that closures have captured. One that captures itself would never be freed.

use std::cell::RefCell;

use rhai::Dynamic;
use rustc_hash::FxHashMap;

/// By address.
#[derive(Default)]
pub(crate) struct Captured(RefCell<FxHashMap<usize, Dynamic>>);

impl Captured {
    pub fn note(&self, variable: &Dynamic) {
        if variable.is_shared()
            && let Some(inner) = variable.read_lock::<Dynamic>()
        {
            let address = std::ptr::from_ref::<Dynamic>(&inner).addr();
            self.0.borrow_mut().insert(address, variable.clone());
        }
    }

    pub fn free(&self) {
        for mut variable in self.0.take().into_values() {
            if let Some(mut value) = variable.write_lock::<Dynamic>() {
                *value = Dynamic::UNIT;
            }
        }
    }
}
