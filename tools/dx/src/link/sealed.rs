//! Finds the classes that a sealed supertype does not permit, as happens when the two were compiled
//! apart. Dex has no place for the list, so the packer flags them for the VM to refuse.

use dexfmt::AccessFlags;
use dexfmt::model::{Type, Value};

use super::metadata::system;
use super::reach::Reach;
use crate::note::Note;

/// Returns a note if there are any.
pub fn flag_unpermitted(reach: &mut Reach) -> Option<Note> {
    let mut names = Vec::new();
    for &ty in reach.usage.keys() {
        let Some(loaded) = reach.classes.get(ty) else { continue };
        let is_unpermitted = reach.classes.is_in_program(ty)
            && loaded.class.supertypes().any(|supertype| !permits(reach, supertype, ty));
        reach.classes.load(ty)?.class.access.set(AccessFlags::UNPERMITTED, is_unpermitted);
        names.extend(is_unpermitted.then(|| ty.binary_name()));
    }
    names.sort();
    let list = names.join(", ");
    let text = format!("a sealed supertype does not permit {list}; compile them together");
    (!names.is_empty()).then(|| Note::fault(text))
}

fn permits(reach: &Reach, supertype: Type, subtype: Type) -> bool {
    let annotations = reach.classes.get(supertype).map_or(&[][..], |it| &it.class.annotations);
    let permitted = system::elements(annotations, "PermittedSubclasses", "value");
    permitted.is_empty() || permitted.contains(&Value::Type(subtype))
}
