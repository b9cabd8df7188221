//! A call after dotted names, or after none: on a class, on a variable, or of a constructor without `new`.

use super::call::{Call, Callee};
use super::expression::Node;
use super::names::no_member;
use super::scope::Scope;
use super::{Member, Mismatch};
use crate::jvm::Class;
use crate::rule::Place;
use crate::signature::JavaType;

type Called<'r, 'e> = Result<Box<Call<'r, 'e>>, Mismatch>;

impl<'e> Scope<'_, 'e> {
    pub fn qualified_call<'r>(&self, owner: &str, name: &str, arguments: Vec<Node<'r, 'e>>) -> Called<'r, 'e> {
        let path: Vec<_> = owner.split('.').collect();
        // The likelier reading goes first, since each that fails costs a search by a class loader.
        let is_class_likely = path[path.len() - 1].starts_with(char::is_uppercase) && path[0] != "this";
        let find_variable = || self.variable(&path, None);
        let is_package_likely = name.starts_with(char::is_uppercase) && path.len() > 1 && path[0] != "this";
        let variable = match (!is_class_likely && !is_package_likely).then(find_variable) {
            Some(Ok(receiver)) => return self.instance_call(receiver, name, arguments),
            tried => tried,
        };
        let class = self.find_class(owner)?;
        let statics = class.as_ref().map(|class| self.static_methods(class)).transpose()?.unwrap_or_default();
        if let Some(candidates) = named(&statics, name) {
            return self.chosen_call(candidates, None, arguments).map_err(|it| it.at(Place::name(name)));
        }
        let not_a_variable = match variable.unwrap_or_else(find_variable) {
            Ok(receiver) => return self.instance_call(receiver, name, arguments),
            Err(mismatch) => mismatch,
        };
        if let Some(constructed) = self.constructed(&format!("{owner}.{name}"), name)? {
            return self.construction(&constructed, arguments);
        }
        match class {
            Some(class) => Err(no_member(class.name()?, "static method", name, &names_of(statics))),
            None if !not_a_variable.is_unknown_name() => Err(not_a_variable),
            None if is_package_likely && !is_class_likely => {
                self.require_class(&format!("{owner}.{name}")).map_err(Mismatch::unplaced).and(Err(not_a_variable))
            }
            None if is_class_likely && owner.contains(char::is_lowercase) => {
                self.require_class(owner).and(Err(not_a_variable))
            }
            None => Err(not_a_variable),
        }
    }

    /// A static method of the return type, a method of the method's own class, or a static one of its caller's.
    pub fn bare_call<'r>(&self, name: &str, arguments: Vec<Node<'r, 'e>>) -> Called<'r, 'e> {
        let returns = self.return_type();
        let returned = matches!(returns.erased, JavaType::Class(_)).then(|| returns.class()).transpose()?;
        // Each step is taken only if no method so far takes the arguments. `None` stands for those of `this`.
        let own = returned.into_iter().chain([self.class().clone(), self.home().clone()]).map(Some).chain([None]);
        let outer = std::iter::once_with(|| self.outer_classes().unwrap_or_default()).flatten().map(Some);
        let (mut known, mut refusal) = (Vec::new(), None);
        for class in own.chain(outer) {
            let receiver = self.receiver().ok().filter(|_| class.is_none());
            let receiver_type = receiver.as_ref().map(|receiver| &receiver.variable_type);
            let methods = match (&class, receiver_type) {
                (Some(class), _) => self.static_methods(class)?,
                (None, Some(own)) => self.methods_of(own)?,
                (None, None) => continue,
            };
            if let Some(candidates) = named(&methods, name) {
                let callees = candidates.iter().map(|each| Callee::new(each.clone(), receiver_type));
                match (self.choose(&callees.collect::<Result<Vec<_>, _>>()?, &arguments), receiver) {
                    (Ok(_), Some(receiver)) => return self.instance_call(receiver, name, arguments),
                    (Ok(_), None) => return self.chosen_call(candidates, None, arguments),
                    (Err(mismatch), _) => refusal = refusal.or(Some(mismatch)),
                }
            }
            known.extend(names_of(methods));
        }
        refusal.map_or(Ok(()), Err)?;
        if let Some(constructed) = self.constructed(name, name)? {
            return self.construction(&constructed, arguments);
        }
        if name.starts_with(char::is_uppercase) {
            self.require_class(name)?;
        }
        Err(no_member(self.member.owner.name.clone(), "method", name, &known))
    }

    /// The class of `IOException("x")`.
    fn constructed(&self, dotted: &str, name: &str) -> Result<Option<Class<'e>>, Mismatch> {
        if name.starts_with(char::is_uppercase) {
            self.find_class(dotted).map_err(Mismatch::unplaced)
        } else {
            Ok(None)
        }
    }

    fn static_methods(&self, class: &Class<'e>) -> Result<Vec<Member<'e>>, Mismatch> {
        let mut found = Vec::new();
        for owner in class.lineage() {
            found.extend(self.catalog.entry(&owner)?.members().filter(|each| each.method.is_static()));
        }
        Ok(found)
    }
}

/// `None` if no method has the name.
fn named<'e>(methods: &[Member<'e>], name: &str) -> Option<Vec<Member<'e>>> {
    let found: Vec<_> = methods.iter().filter(|each| each.method.name == name).cloned().collect();
    (!found.is_empty()).then_some(found)
}

fn names_of(methods: Vec<Member>) -> Vec<String> {
    methods.into_iter().map(|each| each.method.name).collect()
}
