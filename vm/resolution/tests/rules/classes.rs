//! Classes that each declare at most one member, all of the same name and descriptor.

use dexfmt::AccessFlags;
use fulmar_resolution::{Declaration, Found, Hierarchy};

pub type Name = &'static str;
pub type Member = Declaration<Name, ()>;

struct Class {
    name: Name,
    descriptor: String,
    access: AccessFlags,
    supertypes: Vec<Name>,
    member: Option<AccessFlags>,
}

pub struct Classes(Vec<Class>);

impl Classes {
    /// A line is `[FLAG...] NAME [: SUPERTYPE...] [{ [FLAG...] }]`, where the braces are the
    /// member. `Object` is added if it is left out.
    pub fn new(lines: &[&'static str]) -> Self {
        let parse = |line: &&'static str| {
            let (head, member) = line.split_once('{').map_or((*line, None), |(a, b)| (a, Some(b)));
            let (head, supertypes) = head.split_once(':').unwrap_or((head, ""));
            let (access, name) = head.trim().rsplit_once(' ').unwrap_or(("", head.trim()));
            Class {
                name,
                descriptor: format!("L{name};"),
                access: flags(access),
                supertypes: supertypes.split_whitespace().collect(),
                member: member.map(|member| flags(member.trim_end_matches('}'))),
            }
        };
        Self(lines.iter().chain(&["Object"]).map(parse).collect())
    }

    fn get(&self, name: Name) -> &Class {
        self.0.iter().find(|class| class.name == name).expect(name)
    }

    pub fn declared(&self) -> impl Fn(Name) -> Option<Member> {
        |class| Some(Declaration { class, access: self.get(class).member?, member: () })
    }

    pub fn member(&self, class: Name) -> Member {
        self.declared()(class).expect(class)
    }
}

fn flags(words: &str) -> AccessFlags {
    let flag = |word: &str| AccessFlags::from_name(&word.to_uppercase()).expect(word);
    words.split_whitespace().map(flag).collect()
}

impl Hierarchy for Classes {
    type Class = Name;

    fn descriptor(&self, class: Name) -> &[u8] {
        self.get(class).descriptor.as_bytes()
    }

    fn access(&self, class: Name) -> AccessFlags {
        self.get(class).access
    }

    fn superclass(&self, class: Name) -> Option<Name> {
        let stated = self.get(class).supertypes.iter().find(|it| !self.is_interface(it));
        (class != "Object").then(|| *stated.unwrap_or(&"Object"))
    }

    fn direct_interfaces(&self, class: Name) -> impl Iterator<Item = Name> {
        self.get(class).supertypes.iter().copied().filter(|it| self.is_interface(it))
    }
}

/// The class whose method was found, or `none` or `conflict`.
pub fn outcome(found: Found<Name, ()>) -> Name {
    if found.is_conflict() { "conflict" } else { found.method().map_or("none", |it| it.class) }
}
