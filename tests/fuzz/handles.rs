//! Damage to what the handles of a script hold.

const MATCH: &str = " = transform.structured.match ";

/// The text with each match in turn made to find every op, no op, or each of its ops twice.
pub fn with_other_matches(text: &str) -> Vec<String> {
    text.match_indices(MATCH).filter_map(|(at, _)| variants(text, at)).flatten().collect()
}

fn variants(text: &str, at: usize) -> Option<[String; 3]> {
    let (before, name) = text[..at].rsplit_once(' ')?;
    let (filter, rest) = text[at + MATCH.len()..].split_once("in %")?;
    let (scope, rest) = rest.split_once("-> ")?;
    let (ty, after) = rest.split_once('\n')?;
    let matching = |name: &str, filter: &str| format!("{name}{MATCH}{filter}in %{scope}-> {ty}\n");
    let twice = format!("{name} = transform.merge_handles {name}_once, {name}_once : {ty}\n");
    let steps = [
        matching(name, ""),
        matching(name, "attributes {absent} "),
        matching(&format!("{name}_once"), filter) + &twice,
    ];
    Some(steps.map(|step| format!("{before} {step}{after}")))
}
