//! What stack traces, debuggers, profilers, crash logs and javap print around the name of a method.

use super::template::fit;
use super::{Cursor, is_name_part, is_space, prefix_while};
use crate::rule::{Parameters, Target};

const SOURCE_ENDINGS: [&str; 9] =
    ["Native Method", "native method", "Unknown Source", "<generated>", ".java", ".kt", ".scala", ".groovy", ".clj"];

/// Any run of these may come first, each with a space after it.
const STARTS: &[&[&str]] = &[
    // Stack traces, jdb, jhsdb and Javadoc.
    &["at", "4XESTACKTRACE", "[{n}]", "-", "@see"],
    // Crash logs and the JIT's logs.
    &["j", "{n}", "{n}%", "c1", "c2", "jvmci", "%", "!", "s", "b", "n", "@"],
    // javap. Its `#` starts no comment.
    &["{n}: invokevirtual #{n}", "{n}: invokespecial #{n}", "{n}: invokestatic #{n}"],
    &["{n}: invokeinterface #{n}, {n}", "//", "Method", "InterfaceMethod"],
];

/// Any run of these may come last. None starts as a clause does.
const ENDS: &[&[&str]] = &[
    // Debuggers.
    &[" line: {n}", " line: not available", " [native method]", ", line={n}", " bci={n}", " @bci={n}"],
    &[" (Interpreted frame)", " (Compiled frame)", ", {f}"],
    // Profilers.
    &[":{n}", "_[j]", "_[i]", "_[{n}]", " {f}:{n}", " {f}", " bci: {n}"],
    // Crash logs and the JIT's logs.
    &["+{n} {m}", "+{n}", " {m} ({n} bytes)", " ({n} bytes)", " @ {x} [{x}+{x}]", " @ {n}", " made not entrant"],
    // ASM.
    &[" (itf)"],
];

impl Cursor<'_> {
    /// Returns whether it is a line of a stack trace.
    pub(super) fn skip_frame_start(&mut self) -> bool {
        let mut is_stack_line = false;
        loop {
            let rest = self.rest();
            let fitted = |template: &&str| fit(template, rest).filter(|&length| rest[length..].starts_with(is_space));
            let Some(length) = STARTS.iter().copied().flatten().find_map(fitted) else { return is_stack_line };
            is_stack_line |= &rest[..length] == "at";
            self.advance(length);
            self.token_start();
        }
    }

    pub(super) fn skip_frame_end(&mut self, target: &mut Target) {
        // jdb writes `()` whatever the parameters are.
        if target.parameters == Parameters::Listed(Vec::new()) && fit(", line={n} bci={n}", self.rest()).is_some() {
            target.parameters = Parameters::Any;
        }
        // IntelliJ's hierarchies and searches put the package last.
        if !target.class.contains('.')
            && let Some(package) = self.try_form(Self::package_in_brackets)
        {
            target.class = format!("{package}.{}", target.class);
        }
        while let Some(length) = ENDS.iter().copied().flatten().find_map(|template| fit(template, self.rest())) {
            self.advance(length);
        }
    }

    /// `indexOf:286, ArrayList (java.util)`, which leaves the package to [`Self::skip_frame_end`].
    pub(super) fn intellij_frame(&mut self) -> Option<Target> {
        self.try_form(|ahead| {
            let method = ahead.special_method_name().ok()?.or_else(|| ahead.name_pattern("a method").ok())?;
            let parameters = ahead.parameters().ok()?;
            ahead.advance(fit(":{n},", ahead.rest())?);
            ahead.token_start();
            Some(Target { class: ahead.class_pattern("a class").ok()?, method, parameters })
        })
    }

    fn package_in_brackets(&mut self) -> Option<String> {
        let closing = [("(", ")"), ("{", "}")].into_iter().find(|(opening, _)| self.eat(opening))?.1;
        let package = self.dotted_name("a package").ok().filter(|&name| name != "itf" && !names_source(name))?;
        self.eat(closing).then(|| package.to_owned())
    }

    /// Drops the `_` of a profiler's `_[j]`, and takes in the rest of a Kotlin name that has spaces.
    pub(super) fn finish_frame_name(&mut self, method: &mut String) {
        let mark = ["[j]", "[i]", "[{n}]"].into_iter().find_map(|template| fit(template, self.rest()));
        if let Some(length) = mark.filter(|_| method.len() > 1 && method.ends_with('_')) {
            method.pop();
            self.advance(length);
        }
        let words = prefix_while(self.rest(), |next| is_name_part(next) || " -,'".contains(next));
        let location = source_location(&self.rest()[words.len()..]);
        if !words.ends_with(' ') && location.is_some_and(|location| location.contains(".kt:")) {
            method.push_str(words);
            self.advance(words.len());
        }
    }

    /// Also sees the JIT's `(12 bytes)`, which is no parameter list either.
    pub(super) fn eat_source_location(&mut self) -> bool {
        self.token_start();
        let Some(location) = source_location(self.rest()) else { return fit("({n} bytes)", self.rest()).is_some() };
        self.advance(location.len());
        // Logback and Log4j add the jar: `~[app.jar:1.0]`.
        if (self.sees("~[") || self.sees("["))
            && let Some(close) = self.rest().find(']')
        {
            self.advance(close + 1);
        }
        true
    }
}

/// The `(B.java:12)` that `text` starts with.
pub(super) fn source_location(text: &str) -> Option<&str> {
    const COMPILED_BY_OPENJ9: &str = "(Compiled Code";
    let (inside, after) = text.strip_prefix('(')?.split_once(')')?;
    let bare = inside.strip_suffix(COMPILED_BY_OPENJ9).filter(|_| after.starts_with(')'));
    let (place, brackets) = bare.map_or((inside, 2), |bare| (bare, 3));
    let has_line = place.rsplit_once(':').is_some_and(|(_, line)| line.replace(',', "").parse::<i32>().is_ok());
    (has_line || names_source(place)).then(|| &text[..inside.len() + brackets])
}

pub fn names_source(text: &str) -> bool {
    SOURCE_ENDINGS.iter().any(|ending| text.ends_with(ending))
}
