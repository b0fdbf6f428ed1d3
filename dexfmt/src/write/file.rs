//! A whole dex file, and its header.

use super::pools::Pools;
use super::sections::{Place, Sections, set_words};
use super::{OLDEST_VERSION, WriteError, order};
use crate::layout::{self, Section, header};
use crate::model::{Class, MethodRef};
use crate::{AccessFlags, Op};
use rustc_hash::FxHashMap;
use sha1::{Digest, Sha1};

/// What the parts of the writer share.
pub(super) struct Writer<'a> {
    pub pools: &'a Pools,
    pub sections: Sections,
    /// The file offset of the code section.
    pub code_start: u32,
    /// The code that has been written ahead of its class.
    pub first_code: FxHashMap<MethodRef, Place>,
}

/// The file, but for what [`seal`] fills in. More may be appended first.
/// The code of `first` comes first, in that order.
pub fn unsealed(
    classes: Vec<&Class>,
    version: u32,
    first: &[MethodRef],
) -> Result<Vec<u8>, WriteError> {
    const CLASS_DEF_SIZE: usize = 32;
    const CALL_SITE_ID_SIZE: usize = 4;

    let classes = order::supertypes_first(classes)?;
    let pools = Pools::new(&classes)?;
    let mut sections = Sections::default();
    pools.write(&mut sections);
    let code_start = sections.size_before(Section::Code)
        + classes.len() * CLASS_DEF_SIZE
        + pools.call_site_count * CALL_SITE_ID_SIZE;
    let (code_start, first_code) = (code_start as u32, FxHashMap::default());
    let mut writer = Writer { pools: &pools, sections, code_start, first_code };
    if !first.is_empty() {
        let methods = classes.iter().flat_map(|class| &class.methods);
        let mut methods: FxHashMap<_, _> = methods.map(|method| (method.id, method)).collect();
        for method in first.iter().filter_map(|id| methods.remove(id)) {
            let place = writer.code_of(method)?;
            writer.first_code.extend(place.map(|place| (method.id, place)));
        }
    }
    classes.iter().try_for_each(|class| writer.class(class))?;

    let mut file = writer.sections.join();
    let version = classes.iter().map(|class| version_for(class)).fold(version, u32::max);
    let version = version.max(if pools.needs_version_38() { 38 } else { OLDEST_VERSION });
    file[..layout::MAGIC_SIZE].copy_from_slice(format!("dex\n{version:03}\0").as_bytes());
    set_words(&mut file, header::HEADER_SIZE, &[layout::HEADER_SIZE as u32, layout::ENDIAN_TAG]);
    Ok(file)
}

/// Fills in the size, the signature and the checksum.
pub fn seal(file: &mut [u8]) -> Result<(), WriteError> {
    let size = u32::try_from(file.len()).map_err(|_| WriteError::TooLarge)?;
    set_words(file, header::FILE_SIZE, &[size]);
    let signature = Sha1::digest(&file[header::FILE_SIZE..]);
    file[header::SIGNATURE..header::FILE_SIZE].copy_from_slice(&signature);
    set_words(file, header::CHECKSUM, &[layout::checksum(file)]);
    Ok(())
}

/// The oldest version that can hold the class's code.
fn version_for(class: &Class) -> u32 {
    let mut version = OLDEST_VERSION;
    for method in &class.methods {
        let Some(code) = &method.code else { continue };
        if class.access.contains(AccessFlags::INTERFACE) && method.id.name != "<clinit>" {
            version = version.max(37);
        }
        for insn in code.insns() {
            match insn.opcode.op() {
                Op::InvokePolymorphic | Op::InvokeCustom => version = version.max(38),
                Op::ConstMethodHandle | Op::ConstMethodType => version = version.max(39),
                _ => {}
            }
        }
    }
    version
}
