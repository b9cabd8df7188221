//! A JVM that this process starts on the user's class path, to check rules and list methods.

use std::collections::{BTreeSet, HashSet};
use std::ffi::{CStr, CString};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Listing;
use super::class_path::{ClassPath, ClassPathError};
use crate::check::{self, Catalog, Checker, Entry, MAX_WILDCARD_METHODS, Rejection};
use crate::jvm::{self, Capability, Env, JvmError, LaunchError, Vm};
use crate::os;
use crate::report::MethodListing;
use crate::rule::{Caller, ParsedRule, Rule, Target};

/// No code of the user's runs, so verifying it would only turn a missing optional library into an error.
const JVM_OPTIONS: [&CStr; 6] = [
    c"-XX:+UnlockDiagnosticVMOptions",
    c"-XX:-BytecodeVerificationRemote",
    c"-XX:TieredStopAtLevel=1",
    c"-XX:+UseSerialGC",
    c"-XX:-UsePerfData",
    c"-Xrs",
];

pub struct Inspector {
    vm: Vm,
    class_path: ClassPath,
}

/// What the agent would make of a rule.
#[derive(Default)]
pub struct Verdict {
    pub methods: Vec<String>,
    pub skipped: Vec<String>,
    pub warnings: Vec<String>,
    pub error: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct InspectError(#[from] Problem);

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Launch(#[from] LaunchError),
    #[error(transparent)]
    ClassPath(#[from] ClassPathError),
    #[error(transparent)]
    Jvm(#[from] JvmError),
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error("no such method in the classes that match {0}")]
    NoMethod(String),
    #[error("it fits none of the methods that it matches, such as {0}")]
    AllSkipped(String),
    #[error("in its `in` clause: no class matches {0}")]
    NoCaller(String),
    #[error("no code of {0} calls the method")]
    NoCall(String),
    #[error("in its `from` clause: {0}")]
    From(Box<Problem>),
}

impl Drop for Inspector {
    fn drop(&mut self) {
        // A failure only leaves temporary files behind.
        let _ = self.vm.attached(c"main", |env| self.class_path.close(env));
    }
}

impl Inspector {
    /// A process can do this once.
    pub fn start(libjvm: &Path, class_path: &[PathBuf]) -> Result<Self, InspectError> {
        let start = || {
            // An empty one would be the current directory.
            let no_class_path = CString::new(format!("-Djava.class.path={}", os::NULL_DEVICE)).expect("it has no NUL");
            let vm = jvm::launch(libjvm, &[&JVM_OPTIONS.map(CStr::to_owned)[..], &[no_class_path]].concat())?;
            vm.add_capabilities(&[Capability::Bytecodes, Capability::ConstantPool])?;
            Ok::<_, Problem>(Self { vm, class_path: vm.attached(c"main", |env| ClassPath::open(env, class_path))?? })
        };
        Ok(start()?)
    }

    pub fn check(&self, rule: &ParsedRule) -> Verdict {
        let mut verdict = Verdict::default();
        let judged = self.vm.attached(c"main", |env| self.judge(env, &rule.rule, &mut verdict));
        verdict.error = judged.unwrap_or_else(|error| Err(error.into())).err().map(|problem| problem.to_string());
        verdict
    }

    pub fn methods(&self, target: &Target) -> Result<Vec<MethodListing>, InspectError> {
        let list = |env: Env| match (self.list(env, target), target.as_class()) {
            (Err(Problem::Rejected(Rejection::OnlyClass(_))), Some(class)) => self.list(env, &class),
            (listed, _) => listed,
        };
        Ok(self.vm.attached(c"main", list).map_err(Problem::from)??)
    }

    fn judge(&self, env: Env, rule: &Rule, verdict: &mut Verdict) -> Result<(), Problem> {
        let catalog = Catalog::default();
        let checker = Checker { catalog: &catalog, rule, given: None };
        match &rule.clauses.caller {
            None => self.judge_methods(env, &checker, verdict)?,
            Some(caller) => self.judge_calls(env, &checker, caller, verdict)?,
        }
        // A wildcard there arms nothing, so it has no limit.
        match rule.clauses.from.iter().find_map(|from| self.list(env, from).err()) {
            None | Some(Problem::Rejected(Rejection::TooMany)) => Ok(()),
            Some(problem) => Err(Problem::From(problem.into())),
        }
    }

    fn judge_methods<'e>(&self, env: Env<'e>, checker: &Checker<'_, 'e>, verdict: &mut Verdict) -> Result<(), Problem> {
        let &Checker { catalog, rule, .. } = checker;
        let mut first_caret = None;
        let unreadable = self.visit(env, catalog, &rule.target, |class| {
            let judged = checker.judge(checker.named_methods(class)?)?;
            for (member, checked) in judged.accepted {
                verdict.methods.push(member.label());
                verdict.warnings.extend(checked.warning);
                verdict.warnings.extend(check::nesting_warning(catalog, rule, &member, &class.class).ok().flatten());
            }
            first_caret = first_caret.take().or(judged.skipped.first().map(|(_, why)| why.caret()));
            verdict.skipped.extend(judged.skipped.iter().map(|(member, why)| format!("{}: {why}", member.label())));
            let is_too_many = verdict.methods.len() + verdict.skipped.len() > MAX_WILDCARD_METHODS;
            if is_too_many && rule.target.is_wildcard() { Err(Rejection::TooMany) } else { Ok(()) }
        })?;
        // A wildcard reaches a companion's method through both of its classes.
        let mut seen = HashSet::new();
        verdict.methods.retain(|method| seen.insert(method.clone()));
        verdict.skipped.extend(unreadable.iter().map(Rejection::to_string));
        if verdict.methods.is_empty() {
            let first = verdict.skipped.first().map(|first| format!("{first}{}", first_caret.unwrap_or_default()));
            return Err(first.map_or_else(|| Problem::NoMethod(rule.target.class.clone()), Problem::AllSkipped));
        }
        Ok(())
    }

    fn judge_calls<'e>(
        &self,
        env: Env<'e>,
        checker: &Checker<'_, 'e>,
        caller: &Caller,
        verdict: &mut Verdict,
    ) -> Result<(), Problem> {
        let (callers, target) = (caller.targets(), &checker.rule.target);
        // For its suggestion of another name.
        self.class_path.matching(env, target)?;
        let names: BTreeSet<_> =
            callers.iter().filter_map(|it| self.class_path.matching(env, it).ok()).flatten().collect();
        if names.is_empty() {
            return Err(Problem::NoCaller(caller.to_string()));
        }
        let mut is_target_checked = false;
        for name in names {
            let loaded = self.class_path.load(env, &name).and_then(|class| class.link().map(|()| class));
            let class = match loaded {
                Ok(class) => class,
                Err(cause) => {
                    verdict.skipped.push(Rejection::Unreadable { class: name, cause }.to_string());
                    continue;
                }
            };
            if !std::mem::replace(&mut is_target_checked, true) {
                checker.require_target(&class)?;
            }
            checker.require_caller(&class)?;
            if !check::may_call(&class, target)? {
                continue;
            }
            let judged = checker.judge_calls(&checker.catalog.entry(&class)?, &callers)?;
            verdict.warnings.extend(check::nested_call_warning(checker.rule, &judged.accepted));
            for calls in judged.accepted {
                verdict.methods.push(calls.label);
                verdict.warnings.extend(calls.checked.warning);
            }
            verdict.skipped.extend(judged.skipped.iter().map(|(label, why)| format!("{label}: {why}")));
            if verdict.methods.len() > MAX_WILDCARD_METHODS {
                return Err(Rejection::TooMany.into());
            }
        }
        match verdict.skipped.first() {
            _ if !verdict.methods.is_empty() => Ok(()),
            Some(first) => Err(Problem::AllSkipped(first.clone())),
            None => Err(Problem::NoCall(caller.to_string())),
        }
    }

    fn list(&self, env: Env, target: &Target) -> Result<Vec<MethodListing>, Problem> {
        let (catalog, mut listing) = (Catalog::default(), Listing::new(target));
        self.visit(env, &catalog, target, |class| listing.add(&catalog, class))?;
        let lines = listing.lines()?;
        if lines.is_empty() { Err(Problem::NoMethod(target.class.clone())) } else { Ok(lines) }
    }

    /// Visits each class that the target matches. Returns those under a wildcard that cannot be loaded.
    fn visit<'e>(
        &self,
        env: Env<'e>,
        catalog: &Catalog<'e>,
        target: &Target,
        mut visitor: impl FnMut(&Rc<Entry<'e>>) -> Result<(), Rejection>,
    ) -> Result<Vec<Rejection>, Rejection> {
        let mut unreadable = Vec::new();
        for name in self.class_path.matching(env, target)? {
            match self.class_path.load(env, &name).and_then(|class| catalog.entry(&class)) {
                Ok(class) => visitor(&class)?,
                Err(cause) if target.class_is_wildcard() => {
                    unreadable.push(Rejection::Unreadable { class: name, cause })
                }
                Err(cause) => return Err(Rejection::Unreadable { class: name, cause }),
            }
        }
        Ok(unreadable)
    }
}
