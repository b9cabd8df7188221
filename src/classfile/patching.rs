//! Gives one method its hooks: first its method references, then those within its code, and last the prologue.

use std::collections::HashSet;

use super::analysis::Flow;
use super::class::Method;
use super::code::{Code, NewCode};
use super::hook::CONSTRUCTOR;
use super::insertion::{self, Constants};
use super::prologue::Prologue;
use super::references::Bootstraps;
use super::{ClassFile, ClassFileError, Hook, PatchError, Place, Refusal};

/// How often a method is written in the search for those of its hooks that can stay.
const MOST_ATTEMPTS: usize = 64;

pub(super) struct Patcher<'a> {
    file: &'a ClassFile<'a>,
    pub constants: Constants<'a>,
    /// Read when the first hook needs them.
    pub bootstraps: Option<Bootstraps<'a>>,
    pub refused: Vec<(i64, Refusal)>,
    was_patched: bool,
}

impl<'a> Patcher<'a> {
    pub fn new(file: &'a ClassFile<'a>, hook_class: &'a str) -> Self {
        let was_patched = file.pool.classes().any(|(_, name)| name == hook_class.as_bytes());
        let constants = Constants::after(file.pool_count, hook_class);
        Self { file, constants, bootstraps: None, refused: Vec::new(), was_patched }
    }

    pub fn refuse<'h>(&mut self, hooks: impl IntoIterator<Item = &'h Hook>, refusal: Refusal) {
        self.refused.extend(hooks.into_iter().map(|hook| (hook.site, refusal)));
    }

    /// The new body of the method's `Code` attribute.
    pub fn patch(&mut self, method: &Method, body: &[u8], hooks: &[Hook]) -> Result<Vec<u8>, ClassFileError> {
        let (file, code) = (self.file, Code::parse(body, &self.file.pool)?);
        let present =
            self.was_patched.then(|| insertion::sites_in(code.bytecode, self.constants.hook_class, &file.pool));
        let (mut places, mut references, mut wanted) = (HashSet::new(), Vec::new(), Vec::new());
        for hook in hooks {
            match &hook.place {
                place if hooks.len() > 1 && !places.insert(place) => self.refuse([hook], Refusal::Duplicate),
                Place::Reference { callee, bridge } => references.push((hook, (callee, bridge.as_str()))),
                _ if present.as_ref().is_some_and(|sites| sites.contains(&hook.site)) => {}
                Place::Call(..) | Place::Checkpoints => wanted.push(hook),
                _ if method.name == CONSTRUCTOR.as_bytes() => self.refuse([hook], Refusal::Constructor),
                _ => wanted.push(hook),
            }
        }
        wanted.sort_by_key(|hook| hook.place != Place::Entry);

        // The analysis knows only the pool's own constants, so it reads the original code and not this.
        let mut redirected = code.bytecode.to_vec();
        for (hook, change) in references {
            let bootstraps = self.bootstraps.get_or_insert_with(|| Bootstraps::of(file));
            let redirect = |constants: &mut Constants| {
                bootstraps.redirect(code.bytecode, &mut redirected, change, &mut constants.new)
            };
            if let Err(refusal) = self.constants.transaction(redirect) {
                self.refuse([hook], refusal);
            }
        }
        let mut changed = code.clone();
        changed.bytecode = &redirected;
        let written = self.insert_all(method, &code, &changed, &wanted)?;
        Ok(written.or_else(|| changed.write().ok()).unwrap_or_else(|| body.to_vec()))
    }

    /// Tries all the hooks at once, and then by halves, keeping each part that fits.
    fn insert_all(
        &mut self,
        method: &Method,
        code: &Code,
        redirected: &Code,
        hooks: &[&Hook],
    ) -> Result<Option<Vec<u8>>, ClassFileError> {
        let (entry, within) = hooks.split_at(hooks.partition_point(|hook| hook.place == Place::Entry));
        let flow = match (!within.is_empty()).then(|| Flow::of(self.file, method, code)).transpose() {
            Ok(flow) => flow,
            Err(error) => {
                self.refuse(within.iter().copied(), error.refusal()?);
                None
            }
        };
        let (mut kept, mut best, mut attempts) = (Vec::new(), None, 0);
        let mut pending = vec![if flow.is_some() { hooks } else { entry }];
        while let Some(part) = pending.pop().filter(|part| !part.is_empty()) {
            let tried = [&kept, part].concat();
            attempts += 1;
            match self.insert(method, flow.as_ref(), redirected, &tried) {
                Ok(written) => (kept, best) = (tried, Some(written)),
                Err(PatchError::Refused(_)) if part.len() > 1 && attempts < MOST_ATTEMPTS => {
                    let (first, second) = part.split_at(part.len() / 2);
                    pending.extend([second, first]);
                }
                Err(error) => self.refuse(part.iter().copied(), error.refusal()?),
            }
        }
        let Some((body, placed)) = best else { return Ok(None) };
        let unplaced = kept.iter().zip(&placed).filter(|(_, is_placed)| !**is_placed);
        self.refuse(unplaced.map(|(&hook, _)| hook), Refusal::NoSuchPlace);
        Ok(Some(body))
    }

    /// Returns the body, and for each hook whether it has found a place.
    fn insert(
        &mut self,
        method: &Method,
        flow: Option<&Flow>,
        redirected: &Code,
        hooks: &[&Hook],
    ) -> Result<(Vec<u8>, Vec<bool>), PatchError> {
        let (file, (entry, within)) = (self.file, hooks.split_at(usize::from(hooks[0].place == Place::Entry)));
        self.constants.transaction(|constants| {
            let (mut new, mut placed) = (None, vec![true; entry.len()]);
            if let Some(flow) = flow.filter(|_| !within.is_empty()) {
                constants.reuse_classes(&file.pool);
                let (code, found) = insertion::rewrite(flow, redirected.bytecode, within, constants)?;
                new = found.contains(&true).then_some(code);
                placed.extend(found);
            }
            let code = new.as_ref().map_or_else(|| redirected.clone(), NewCode::as_code);
            let [hook] = entry else { return Ok((code.write()?, placed)) };
            let prologue = Prologue::new(hook, method.is_static, method.descriptor, constants)?;
            Ok((code.behind(&prologue, file.uses_frames(), &mut constants.new)?.as_code().write()?, placed))
        })
    }
}
