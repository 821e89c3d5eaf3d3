//! Finds a script's own call to `move_and_slide()`.

use godot::classes::Script;
use godot::prelude::*;

/// The method name and the comment prefix of each language.
const GDSCRIPT: (&str, &str) = ("move_and_slide", "#");
const CSHARP: (&str, &str) = ("MoveAndSlide", "//");
const OWN_RECEIVERS: [&str; 4] = ["self", "super", "this", "base"];

pub fn check_move_and_slide_call(script: Option<Gd<Script>>) -> Option<String> {
    std::iter::successors(script, |script| script.get_base_script()).find_map(|script| {
        let (method, comment) = if script.is_class("CSharpScript") { CSHARP } else { GDSCRIPT };
        let code = strip_comments_and_strings(&script.get_source_code().to_string(), comment);
        let line = code.lines().position(|line| calls_own_method(line, method))? + 1;
        let file = if script.get_path().is_empty() { "the script".into() } else { script.get_path().get_file() };
        Some(format!(
            "Line {line} of {file} calls {method}(), which the node already does. Remove the call, and set \
             move_input or velocity instead."
        ))
    })
}

fn calls_own_method(line: &str, method: &str) -> bool {
    let is_identifier = |character: char| character.is_alphanumeric() || character == '_';
    line.match_indices(method).any(|(index, _)| {
        let (before, after) = (&line[..index], &line[index + method.len()..]);
        let is_own = match before.strip_suffix('.') {
            Some(receiver) => {
                let path = receiver.rsplit(|character| !is_identifier(character) && character != '.').next();
                path.is_some_and(|path| OWN_RECEIVERS.contains(&path))
            }
            None => !before.ends_with(is_identifier),
        };
        is_own && after.trim_start().starts_with('(')
    })
}

/// Keeps every line break, so that line numbers do not change.
fn strip_comments_and_strings(source: &str, comment: &str) -> String {
    let mut code = String::new();
    let mut terminator: Option<&str> = None;
    let mut remaining = source;
    while let Some(character) = remaining.chars().next() {
        let mut length = character.len_utf8();
        match terminator {
            Some(end) if remaining.starts_with(end) => (terminator, length) = (None, end.len()),
            Some(end) if end != "\n" && character == '\\' => {
                length += remaining[1..].chars().next().map_or(0, char::len_utf8)
            }
            Some(_) => {}
            None if remaining.starts_with(comment) => terminator = Some("\n"),
            None => match ["\"\"\"", "'''", "\"", "'"].into_iter().find(|&quote| remaining.starts_with(quote)) {
                Some(quote) => (terminator, length) = (Some(quote), quote.len()),
                None if character != '\n' => code.push(character),
                None => {}
            },
        }
        code.extend(remaining[..length].matches('\n'));
        remaining = &remaining[length..];
    }
    code
}
