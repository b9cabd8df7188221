//! One line of `earlyret methods`.

use crate::check::{self, Member};
use crate::jvm::{JvmResult, Modifiers};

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

pub struct MethodListing {
    /// Names this method in a rule.
    pub target: String,
    pub returns: String,
    pub descriptor: String,
    pub flags: Vec<&'static str>,
    /// One for each parameter, where the class records it.
    pub parameter_names: Vec<Option<String>>,
    /// Why no rule can take it.
    pub refusal: Option<String>,
}

impl MethodListing {
    pub(super) fn of(member: &Member) -> JvmResult<Self> {
        Ok(Self {
            target: member.target(),
            returns: member.method.descriptor.returns.to_string(),
            descriptor: member.method.descriptor.to_string(),
            flags: FLAGS.iter().filter(|(flag, _)| member.has(*flag)).map(|(_, name)| *name).collect(),
            parameter_names: member.parameter_names(),
            refusal: check::refusal(member)?.map(|refusal| refusal.to_string()),
        })
    }
}
