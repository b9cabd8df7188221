//! The lines of `earlyret methods`.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use crate::check::{self, Catalog, Entry, MAX_WILDCARD_METHODS, Member, Rejection};
use crate::jvm::{JvmResult, Modifiers};
use crate::report::MethodListing;
use crate::rule::{SyntaxError, Target, parse_target};

const FLAGS: [(Modifiers, &str); 11] = [
    (Modifiers::PUBLIC, "public"),
    (Modifiers::PROTECTED, "protected"),
    (Modifiers::PRIVATE, "private"),
    (Modifiers::ABSTRACT, "abstract"),
    (Modifiers::STATIC, "static"),
    (Modifiers::FINAL, "final"),
    (Modifiers::SYNCHRONIZED, "synchronized"),
    (Modifiers::NATIVE, "native"),
    (Modifiers::VARARGS, "varargs"),
    (Modifiers::BRIDGE, "bridge"),
    (Modifiers::SYNTHETIC, "synthetic"),
];

/// A target, or a whole class.
pub fn parse_listed(text: &str) -> Result<Target, SyntaxError> {
    // A class without a package does not parse as a target.
    parse_target(text).or_else(|error| parse_target(&format!("{text}.*")).map_err(|_| error))
}

impl MethodListing {
    fn of(member: &Member) -> JvmResult<Self> {
        Ok(Self {
            target: member.target(),
            returns: member.method.descriptor.returns.to_string(),
            descriptor: member.method.descriptor.to_string(),
            flags: FLAGS.iter().filter(|(flag, _)| member.has(*flag)).map(|&(_, name)| name.into()).collect(),
            parameter_names: member.parameter_names(),
            refusal: check::refusal(member)?.map(|refusal| refusal.to_string()),
        })
    }
}

/// The methods that a target matches, gathered class by class.
pub(crate) struct Listing<'a, 'e> {
    target: &'a Target,
    members: Vec<Member<'e>>,
    /// Of the classes so far. Each loader's copy counts once towards the limit.
    names: HashSet<String>,
    counted: usize,
}

impl<'a, 'e> Listing<'a, 'e> {
    pub fn new(target: &'a Target) -> Self {
        Self { target, members: Vec::new(), names: HashSet::new(), counted: 0 }
    }

    pub fn add(&mut self, catalog: &Catalog<'e>, class: &Rc<Entry<'e>>) -> Result<(), Rejection> {
        let members = check::listed_methods(catalog, self.target, class)?;
        if self.names.insert(class.name.clone()) {
            self.counted += members.len();
        }
        self.members.extend(members);
        let is_too_many = self.target.class_is_wildcard() && self.counted > MAX_WILDCARD_METHODS;
        if is_too_many { Err(Rejection::TooMany) } else { Ok(()) }
    }

    /// Sorted. Copies of a method that do not differ share a line.
    pub fn lines(self) -> JvmResult<Vec<MethodListing>> {
        let lines = self.members.iter().map(MethodListing::of).collect::<JvmResult<BTreeSet<_>>>()?;
        Ok(lines.into_iter().collect())
    }
}
