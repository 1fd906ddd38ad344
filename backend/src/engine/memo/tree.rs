//! A decision tree that grows by a path for each new case.

use std::hash::Hasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::key::{Key, Question};
use super::recorder::Notes;
use crate::mir::VReg;

/// A tree with more states starts afresh. They take about 100 bytes each.
pub(super) const MAX_STATES: usize = 1 << 17;

enum State<T> {
    /// The answer, after this number, is the key of the next state.
    Ask(u32, Question<usize>),
    Verdict(T),
    /// The evaluator went on to do what cannot be remembered.
    Unknowable,
}

pub(super) enum Found<'t, T> {
    Verdict(&'t T),
    Unknowable,
    Nothing,
}

pub(super) struct Tree<T> {
    /// Each with the place of its key in `words`, where the keys of one path lie side by side.
    states: HashTable<(Range<u32>, State<T>)>,
    words: Vec<u64>,
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self { states: HashTable::new(), words: Vec::new() }
    }
}

fn hash(words: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    words.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

fn stored<'w>(words: &'w [u64], place: &Range<u32>) -> &'w [u64] {
    &words[place.start as usize..place.end as usize]
}

impl<T> Tree<T> {
    #[inline]
    fn get(&self, key: &[u64]) -> Option<&State<T>> {
        // Keys are too short for a call of `memcmp` to pay.
        let is_key =
            |other: &[u64]| other.len() == key.len() && other.iter().zip(key).all(|(a, b)| a == b);
        let found = self.states.find(hash(key), |(place, _)| is_key(stored(&self.words, place)));
        found.map(|(_, state)| state)
    }

    fn insert(&mut self, key: &[u64], state: State<T>) -> &State<T> {
        let Self { states, words } = self;
        let place = words.len() as u32..(words.len() + key.len()) as u32;
        words.extend_from_slice(key);
        let entry =
            states.insert_unique(hash(key), (place, state), |(at, _)| hash(stored(words, at)));
        &entry.into_mut().1
    }

    /// Follows the path that starts at `key`. `answer` adds an answer to a key, if it can.
    #[inline]
    pub(super) fn find(
        &self,
        key: &mut Key,
        answer: impl Fn(&mut Key, &Question<usize>) -> Option<()>,
    ) -> Found<'_, T> {
        loop {
            match self.get(key.words()) {
                None => return Found::Nothing,
                Some(State::Verdict(verdict)) => return Found::Verdict(verdict),
                Some(State::Unknowable) => return Found::Unknowable,
                Some(State::Ask(number, question)) => {
                    key.go_on_from(*number);
                    if answer(key, question).is_none() {
                        return Found::Unknowable;
                    }
                }
            }
        }
    }

    /// Adds the path of the questions in `notes`, from the start of `key` to a `verdict`, which is
    /// given the values met on the way. [`find`](Self::find) must have found nothing.
    /// Gives nothing if the case cannot be remembered.
    pub(super) fn learn(
        &mut self,
        key: &mut Key,
        notes: Notes<'_>,
        answer: impl Fn(&mut Key, &Question<usize>) -> Option<()>,
        verdict: impl FnOnce(&[VReg]) -> T,
    ) -> Option<&T> {
        if self.states.len() > MAX_STATES {
            *self = Self::default();
        }
        key.rewind();
        let (questions, is_spoilt) = notes.finish();
        for question in questions {
            let question = key.numbered(question);
            let number = match self.get(key.words()) {
                Some(State::Ask(number, known)) if *known == question => *number,
                Some(_) => unreachable!("the same answers lead to the same question"),
                None => {
                    let number = self.states.len() as u32 + 1;
                    self.insert(key.words(), State::Ask(number, question.clone()));
                    number
                }
            };
            key.go_on_from(number);
            answer(key, &question)?;
        }
        let last =
            if is_spoilt { State::Unknowable } else { State::Verdict(verdict(key.values())) };
        match self.insert(key.words(), last) {
            State::Verdict(verdict) => Some(verdict),
            _ => None,
        }
    }
}
