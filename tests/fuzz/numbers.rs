//! Damage to the numbers of a program alone, which leaves most programs valid.

use fastrand::Rng;

use crate::mutate::NUMBERS;

/// The values at which sizes, offsets and steps most often go wrong.
const EDGES: [&str; 5] = ["0", "1", "-1", "9223372036854775807", "-9223372036854775808"];

/// A text, cut before and after each run of digits.
#[derive(Clone)]
struct Numbered<'a> {
    pieces: Vec<&'a str>,
    /// Which pieces are numbers, and no part of a name.
    numbers: Vec<usize>,
    /// How many of those come before the script.
    in_payload: usize,
}

impl<'a> Numbered<'a> {
    fn new(text: &'a str) -> Self {
        let (mut pieces, mut numbers) = (Vec::<&str>::new(), Vec::new());
        for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let before = pieces.last().copied().unwrap_or_default();
            // In a shape, `x` stands alone between two sizes.
            let is_in_name = !["x", "x?x"].contains(&before)
                && before.ends_with(|last: char| last.is_alphabetic() || "%^#_.:".contains(last));
            numbers.extend((run[0].is_ascii_digit() && !is_in_name).then_some(pieces.len()));
            pieces.push(std::str::from_utf8(run).unwrap());
        }
        let script = pieces.iter().position(|piece| piece.contains("transform.named_sequence"));
        let in_payload = numbers.partition_point(|&at| script.is_none_or(|script| at < script));
        Self { pieces, numbers, in_payload }
    }

    /// Changes each of the first `count` numbers that is `old`, so that shapes still agree.
    fn replace_all(&mut self, count: usize, old: &str, new: &'a str) {
        for &at in &self.numbers[..count] {
            if self.pieces[at] == old {
                self.pieces[at] = new;
            }
        }
    }
}

/// Changes a few numbers: one of them, most often in the script, or each with the same value.
pub fn renumber(text: &str, random: &mut Rng) -> String {
    let mut text = Numbered::new(text);
    let count = text.numbers.len();
    for _ in 0..random.usize(1..4) {
        let first = if text.in_payload < count && random.bool() { text.in_payload } else { 0 };
        let Some(&at) = random.choice(&text.numbers[first..]) else { break };
        let choices = if random.usize(..4) == 0 { NUMBERS } else { "0 1 2 3 4 5 6 7 8 9" };
        let new = random.choice(choices.split(' ').collect::<Vec<_>>()).unwrap();
        let old = std::mem::replace(&mut text.pieces[at], new);
        if first == 0 && random.usize(..4) > 0 {
            text.replace_all(count, old, new);
        }
    }
    text.pieces.concat()
}

/// The text with each number in turn at each edge: alone, with its equals in the payload, and with
/// all its equals.
pub fn at_the_edges(text: &str) -> Vec<String> {
    let original = Numbered::new(text);
    let mut texts = Vec::new();
    for &at in &original.numbers {
        for edge in EDGES.into_iter().filter(|&edge| edge != original.pieces[at]) {
            let mut changed = original.clone();
            changed.pieces[at] = edge;
            for count in [0, original.in_payload, original.numbers.len()] {
                changed.replace_all(count, original.pieces[at], edge);
                texts.push(changed.pieces.concat());
            }
        }
    }
    texts.sort();
    texts.dedup();
    texts
}
