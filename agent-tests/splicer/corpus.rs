//! Real classes in a directory: hooks them, and asks the JVM's verifier about them before and after.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs, thread};

use earlyret::classfile::{Hook, Patch, Place, Refusal, bridge, splice};

use crate::jdk::Workspace;
use crate::{every_place, report, second_reader};

const IDLE_HOOK: &str = "hook/Idle";
const LINKED: &str = "linked";
/// Hooks at every place of every class take minutes in a debug build. `EARLYRET_WHOLE_PROOF=1` asks for them.
const THOROUGH_EVERY: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Rest {
    ExitsAndCommonCalls,
    Unchanged,
}

pub struct Corpus<'a> {
    workspace: &'a Workspace,
    directory: PathBuf,
    /// The JVM option that makes classes load from the directory.
    load_option: String,
    /// The original bytes of each class.
    classes: BTreeMap<String, Vec<u8>>,
}

/// What the JVM says of each class.
pub type Verdicts = BTreeMap<String, String>;

#[derive(Debug, Default)]
pub struct Tally {
    hooks: usize,
    /// Without the hooks that have no place: those at `super(...)` and the like.
    refused: Vec<(String, Refusal)>,
    bridges: Vec<String>,
}

impl Tally {
    /// Some methods and pools have no room for hooks at every place, and some variables cannot be assigned.
    pub fn assert_few_refused(&self) {
        let is_expected = |refusal| matches!(refusal, Refusal::TooLarge | Refusal::PoolFull | Refusal::FixedType);
        let unexpected = Vec::from_iter(self.refused.iter().filter(|(_, refusal)| !is_expected(*refusal)).take(10));
        assert!(unexpected.is_empty(), "{unexpected:#?}");
        assert!(self.refused.len() * 100 < self.hooks, "{} refused, such as {:?}", self.refused.len(), self.refused[0]);
    }
}

impl<'a> Corpus<'a> {
    /// `source` is how `proof.Unpack` finds the classes. The directory follows `load_option`.
    pub fn unpack(workspace: &'a Workspace, source: &[&str], load_option: &str) -> Self {
        let directory = workspace.path("corpus");
        let names = workspace.java(&[&["proof.Unpack", directory.to_str().unwrap()], source].concat());
        let load_option = format!("{load_option}{}", directory.display());
        let mut corpus = Self { workspace, directory, load_option, classes: BTreeMap::new() };
        corpus.classes = names.lines().map(|name| (name.to_owned(), fs::read(corpus.path(name)).unwrap())).collect();
        fs::create_dir(corpus.directory.join("hook")).unwrap();
        fs::copy(workspace.classes().join("hook/Idle.class"), corpus.path(IDLE_HOOK)).unwrap();
        corpus
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.join(name.replace('.', "/") + ".class")
    }

    /// Changes what counts as the original of each class, and puts that in the directory.
    pub fn change_originals(&mut self, change: impl Fn(&mut Vec<u8>)) {
        self.classes.values_mut().for_each(change);
        self.classes.iter().for_each(|(name, bytes)| fs::write(self.path(name), bytes).unwrap());
    }

    pub fn run(&self, arguments: &[&str]) -> String {
        self.workspace.java(&[&["-Xshare:off", &self.load_option], arguments].concat())
    }

    pub fn link_all(&self) -> Verdicts {
        self.link(&Vec::from_iter(self.classes.keys().cloned()))
    }

    fn link(&self, names: &[String]) -> Verdicts {
        let list = self.workspace.path("names.txt");
        fs::write(&list, names.join("\n")).unwrap();
        let verify_boot_classes = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal"];
        let output = self.run(&[&verify_boot_classes[..], &["proof.Link", list.to_str().unwrap()]].concat());
        assert_eq!(output.lines().count(), names.len(), "{output}");
        names.iter().cloned().zip(output.lines().map(str::to_owned)).collect()
    }

    /// Some classes get hooks at every place, and the others as `rest` says.
    pub fn hook(&self, rest: Rest) -> Tally {
        let is_whole = env::var_os("EARLYRET_WHOLE_PROOF").is_some();
        self.hook_each(|index, name, original, tally| {
            let is_thorough = is_whole || index % THOROUGH_EVERY == 0;
            if is_thorough {
                check_prologues_alone(name, original);
            } else if rest == Rest::Unchanged {
                return original.to_vec();
            }
            let request = every_place::request(name, original, is_thorough);
            let spliced =
                splice(original, IDLE_HOOK, &request.patches).unwrap_or_else(|error| panic!("{name}: {error}"));
            if is_thorough {
                second_reader::compare_surroundings(original, &spliced.bytes);
            }
            let hooks =
                Vec::from_iter(request.patches.iter().flat_map(|it| it.hooks.iter().map(move |hook| (it, hook))));
            tally.hooks += hooks.len() - spliced.refused.len();
            for (site, refusal) in spliced.refused {
                let (patch, hook) = hooks[site as usize];
                if refusal != Refusal::NoSuchPlace || !may_be_super_call(patch, hook) {
                    tally
                        .refused
                        .push((format!("{name}.{}{}: {:?}", patch.name, patch.descriptor, hook.place), refusal));
                }
            }
            for (name, reference) in request.bridges {
                fs::write(self.path(&name), bridge(&name, IDLE_HOOK, &reference, [1, 2, 3, 4]).unwrap()).unwrap();
                tally.bridges.push(name);
            }
            spliced.bytes
        })
    }

    fn hook_each(&self, hook: impl Fn(usize, &str, &[u8], &mut Tally) -> Vec<u8> + Sync) -> Tally {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let share = |first| {
            let mut tally = Tally::default();
            for (index, (name, original)) in self.classes.iter().enumerate().skip(first).step_by(threads) {
                fs::write(self.path(name), hook(index, name, original, &mut tally)).unwrap();
            }
            tally
        };
        thread::scope(|scope| {
            let workers = Vec::from_iter((0..threads).map(|first| scope.spawn(move || share(first))));
            workers.into_iter().map(|worker| worker.join().unwrap()).fold(Tally::default(), |mut all, part| {
                all.hooks += part.hooks;
                all.refused.extend(part.refused);
                all.bridges.extend(part.bridges);
                all
            })
        })
    }

    /// Fewer than `least_linked` would leave the proof empty.
    pub fn assert_links_as(&self, before: &Verdicts, tally: &Tally, least_linked: usize) {
        let after = self.link(&Vec::from_iter(self.classes.keys().chain(&tally.bridges).cloned()));
        // Which of several missing classes the JVM names varies from run to run.
        let kind = |outcome: &str| outcome.split(':').next().map(str::to_owned);
        let is_changed = |name: &String, outcome: &str| match before.get(name) {
            Some(earlier) => kind(earlier) != kind(outcome),
            None => outcome != LINKED && !outcome.starts_with("java.lang.NoClassDefFoundError"),
        };
        let changed = Vec::from_iter(after.iter().filter(|(name, outcome)| is_changed(name, outcome)));
        assert!(
            changed.is_empty(),
            "the JVM judges {} differently: {:#?}",
            changed.len(),
            &changed[..changed.len().min(3)]
        );
        let linked = before.values().filter(|outcome| *outcome == LINKED).count();
        assert!(linked >= least_linked, "only {linked} classes linked");
        tally.assert_few_refused();
        let (hooks, refused, classes) = (tally.hooks, tally.refused.len(), before.len());
        report(&format!("{hooks} hooks in {classes} classes, {refused} refused; {linked} link, before and after"));
    }

    /// Makes `asInt` return a float. Only the verifier can object, and only if it is given the patched file.
    pub fn assert_damage_is_noticed(&self, name: &str) {
        let (path, descriptor) = (self.path(name), b"(Ljava/lang/Object;)I");
        let mut class = fs::read(&path).unwrap();
        let start = class.windows(descriptor.len()).rposition(|window| window == descriptor).unwrap();
        class[start + descriptor.len() - 1] = b'F';
        fs::write(path, class).unwrap();
        let verdict = &self.link(&[name.to_owned()])[name];
        assert!(verdict.starts_with("java.lang.VerifyError"), "a broken hook gave: {verdict}");
    }

    pub fn delete(self) {
        fs::remove_dir_all(self.directory).unwrap();
    }
}

/// They leave the method's own code as it is.
fn check_prologues_alone(name: &str, original: &[u8]) {
    let patches = second_reader::eligible_methods(original);
    let spliced = splice(original, IDLE_HOOK, &patches).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(spliced.refused, [], "{name}");
    second_reader::compare(original, &spliced.bytes, &patches);
}

fn may_be_super_call(patch: &Patch, hook: &Hook) -> bool {
    matches!(&hook.place, Place::Call(callee, _) if callee.name == patch.name && !callee.is_static)
}
