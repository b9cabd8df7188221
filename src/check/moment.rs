//! What a rule has in reach, and may do, at the moment of a call that it names.

use super::languages::suspends;
use super::scope::Scope;
use super::{Effect, Member, Mismatch, Refusal};
use crate::classfile::LineFacts;
use crate::jvm::WeakClass;
use crate::rule::{Clauses, Moment};
use crate::signature::{GenericMethod, GenericType, JavaType};

const THROWABLE: &str = "java.lang.Throwable";

#[derive(Default)]
pub(super) struct MomentFacts {
    pub variables: Vec<(String, GenericType)>,
    pub only_thrown: Option<WeakClass>,
    pub line: Option<LineFacts>,
}

pub(super) fn line_facts(member: &Member, line: u16) -> Result<LineFacts, Refusal> {
    let file = member.owner.class_file().ok_or(Refusal::NoClassFile)?;
    Ok(file.line(&member.method.name, &member.method.descriptor.to_string(), line)?)
}

impl MomentFacts {
    /// `scope` has none of the variables yet.
    pub fn of(clauses: &Clauses, scope: &Scope) -> Result<Self, Mismatch> {
        let mut facts = Self::default();
        if (clauses.moment != Moment::Entry || clauses.timeout.is_some()) && suspends(scope.member) {
            return Err(Refusal::Suspends.into());
        }
        match &clauses.moment {
            Moment::Entry => {}
            Moment::Return => {
                let returns = scope.return_type();
                if returns.erased != JavaType::Void {
                    facts.variables.push(("result".to_owned(), returns.generic));
                }
            }
            Moment::Throw(None) => facts.add_thrown(JavaType::class(THROWABLE)),
            Moment::Throw(Some(name)) => {
                let class = scope.require_class(name)?;
                if !class.is_subtype_of(&scope.require_class(THROWABLE)?) {
                    return Err(Refusal::NeverThrown(class.name()?).into());
                }
                facts.add_thrown(class.java_type()?);
                facts.only_thrown = Some(WeakClass::new(&class)?);
            }
            Moment::Line(line) => {
                let line = line_facts(scope.member, *line)?;
                for local in &line.line.locals {
                    let signature = local.signature.as_ref().and_then(|it| GenericMethod::parse(&format!("(){it}")));
                    let erased = GenericType::Erased(local.local_type.clone());
                    let generic = signature.map_or(erased, |it| it.returns.or_erased(&local.local_type));
                    facts.variables.push((local.name.clone(), generic));
                }
                facts.line = Some(line);
            }
        }
        Ok(facts)
    }

    fn add_thrown(&mut self, class: JavaType) {
        self.variables.push(("thrown".to_owned(), GenericType::Erased(class)));
    }

    pub fn allow(&self, effect: &Effect) -> Result<(), Refusal> {
        let is_guarded = self.line.as_ref().is_some_and(|line| line.is_guarded);
        if is_guarded && matches!(effect, Effect::Return(_) | Effect::Void) { Err(Refusal::Guarded) } else { Ok(()) }
    }
}
