//! Keeps what an MBean server calls by reflection.

use dexfmt::AccessFlags;
use dexfmt::model::{Method, Type};

use super::{OrderedSet, Reach, gate};
use crate::types::element_type;

const MX_BEAN: &str = "Ljavax/management/MXBean;";

/// What turns an MXBean's value into open data, and back.
fn is_converter(method: &Method) -> bool {
    let name = method.id.name.as_str();
    let is_accessor = ["get", "is", "set"].iter().any(|prefix| name.starts_with(prefix));
    method.access.contains(AccessFlags::PUBLIC)
        && (is_accessor || name == "from" || name == "toCompositeData")
}

impl Reach<'_> {
    /// The methods of each management interface that has instances, and the properties of its values.
    pub(super) fn keep_managed_beans(&mut self) {
        if !self.enter(gate::MANAGED_BEANS, "an MBean") {
            return;
        }
        let mut values = OrderedSet::default();
        for interface in self.observed_interfaces() {
            let name = interface.internal_name();
            let annotations =
                self.classes.get(interface).into_iter().flat_map(|it| &it.class.annotations);
            let is_mx_bean =
                name.ends_with("MXBean") || annotations.into_iter().any(|it| it.body.ty == MX_BEAN);
            // The library's own interfaces that end in MBean are those of the server.
            let is_standard = name.ends_with("MBean") && !name.starts_with("javax/management/");
            if (is_mx_bean || is_standard) && !self.usage[&interface].instances.is_empty() {
                let types = self.keep_with_types(interface, |method| !method.is_direct());
                values.extend(types.into_iter().filter(|_| is_mx_bean));
            }
        }
        let mut next = 0;
        while let Some(&ty) = values.get_index(next) {
            next += 1;
            // The server knows strings, dates, collections and the like.
            let is_composite = ty.internal_name().starts_with("java/lang/management/")
                || self.classes.is_in_program(ty);
            if is_composite {
                let is_accessor = |it: &Method| {
                    is_converter(it)
                        || it.id.proto.parameters.is_empty() && it.id.name != "<clinit>"
                };
                let is_record =
                    self.classes.ancestry(ty).contains(&Type::new("Ljava/lang/Record;"));
                values.extend(
                    self.keep_with_types(ty, if is_record { is_accessor } else { is_converter }),
                );
            }
        }
    }

    /// Keeps methods that a class has or inherits, and returns the classes that they take and return.
    fn keep_with_types(&mut self, class: Type, is_wanted: fn(&Method) -> bool) -> Vec<Type> {
        self.observe(class);
        let mut types = Vec::new();
        for &ty in self.classes.ancestry(class).iter().filter(|&&ty| ty != crate::types::OBJECT) {
            self.keep_methods(ty, is_wanted);
            let methods = self.classes.get(ty).into_iter().flat_map(|it| &it.class.methods);
            for method in methods.filter(|it| is_wanted(it)) {
                types.extend(self.result_types(method.id).iter().chain(method.id.proto.parameters));
            }
        }
        types.into_iter().map(element_type).collect()
    }
}
