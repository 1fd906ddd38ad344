//! A z3 process, which answers one question after another.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tblgen_runtime::meaning::UBig;
use xxhash_rust::xxh3::xxh3_128;

use super::term::{Bindings, Op, Script, Term, Terms};

/// The line that ends each reply.
const END: &str = "end of reply";

/// How long z3 may take to say its version.
const GREETING: Duration = Duration::from_secs(60);

/// What one cell of a multiplier is reckoned to take.
const EFFORT_PER_CELL: u64 = 400;
const CELLS_PER_PAIR: u64 = 8;

#[derive(Clone, Debug)]
pub(super) enum Answer<M = Bindings> {
    Impossible,
    /// With a value for each variable.
    Possible(M),
    /// It has used up the effort that it was given, as it would again.
    TooHard,
    /// It took too long by the clock, or broke down, as it may not next time.
    Failed(String),
}

/// The answers so far, by the hash of their question.
pub(super) type Answers = Mutex<FxHashMap<u128, Answer<Vec<UBig>>>>;

struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    /// Threads do the reading and the writing, so that a deadline holds whatever z3 does.
    fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(["-in", "-smt2", "-memory:4096"]);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = piped.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut stdin, stdout) = pipes.expect("both were asked for");
        let ((input, questions), (replies, output)) = (channel::<String>(), channel());
        thread::spawn(move || questions.iter().try_for_each(|q| stdin.write_all(q.as_bytes())));
        thread::spawn(move || {
            let mut reply = String::new();
            for line in BufReader::new(stdout).lines().map_while(Result::ok) {
                if line.trim_matches('"') == END {
                    _ = replies.send(std::mem::take(&mut reply));
                } else {
                    reply += &line;
                    reply.push('\n');
                }
            }
        });
        Ok(Self { child, input, output })
    }

    fn ask(&self, commands: &str, limit: Duration) -> Result<String, String> {
        _ = self.input.send(format!("{commands}\n(echo \"{END}\")\n"));
        self.output.recv_timeout(limit).map_err(|why| match why {
            RecvTimeoutError::Timeout => format!("z3 timed out after {} s", limit.as_secs_f64()),
            RecvTimeoutError::Disconnected => "z3 stopped without an answer".to_owned(),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// What `program` says its version is.
pub(super) fn version(program: &Path) -> io::Result<String> {
    let reply = Process::start(program)?.ask("(get-info :version)", GREETING).unwrap_or_default();
    let version = reply.strip_prefix("(:version \"").and_then(|rest| rest.split('"').next());
    version.map(str::to_owned).ok_or_else(|| io::Error::other("it does not answer as z3 does"))
}

pub(super) struct Solver {
    program: PathBuf,
    timeout: Duration,
    answers: Arc<Answers>,
    process: Option<Process>,
    /// How many more questions the proof at hand may ask, whether or not their answers are known.
    pub(super) allowance: usize,
}

impl Solver {
    pub(super) fn new(program: PathBuf, timeout: Duration, answers: Arc<Answers>) -> Self {
        Self { program, timeout, answers, process: None, allowance: 0 }
    }

    /// Whether all of `conditions` can hold. `effort` is z3's `rlimit`.
    pub(super) fn check(&mut self, terms: &mut Terms, conditions: &[Term], effort: u32) -> Answer {
        if conditions.iter().any(|&each| terms.is_zero(each)) {
            return Answer::Impossible;
        } else if conditions.iter().all(|&each| terms.is_ones(each)) {
            return Answer::Possible(Bindings::default());
        }
        // z3 hardly counts the work of making a circuit, which grows with the square of a product.
        let area = |term: Term| {
            u64::from(terms.width(term)).pow(2) * if terms[term].op == Op::Mul { 1 } else { 4 }
        };
        let area: u64 = terms.nonlinear(conditions).into_iter().map(area).sum();
        // So does that of saying that a function gives the same for the same.
        let area = area + (terms.calls(conditions).len() as u64).pow(2) * CELLS_PER_PAIR;
        if area.saturating_mul(EFFORT_PER_CELL) > effort.into() {
            return Answer::TooHard;
        }
        let Script { text, variables, has_calls } = Script::new(terms, conditions);
        let (calls, last) =
            if has_calls { ("ackermannize_bv simplify", "(or-else sat smt)") } else { ("", "sat") };
        let question = format!(
            "(push)\n{text}(set-option :rlimit {effort})\n\
             (check-sat-using (then simplify {calls} bit-blast {last}))\n\
             (set-option :rlimit 0)"
        );
        self.allowance = self.allowance.saturating_sub(1);
        let (key, answers) = (xxh3_128(question.as_bytes()), Arc::clone(&self.answers));
        let lock = || answers.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let known = lock().get(&key).cloned();
        let answer = known.unwrap_or_else(|| {
            self.ask(&question, variables.len())
                .inspect(|answer| drop(lock().insert(key, answer.clone())))
                .unwrap_or_else(Answer::Failed)
        });
        match answer {
            Answer::Possible(values) => {
                let bind = |(&var, value)| (var, terms.constant(terms.width(var), value));
                Answer::Possible(variables.iter().zip(values).map(bind).collect())
            }
            Answer::Impossible => Answer::Impossible,
            Answer::TooHard => Answer::TooHard,
            Answer::Failed(why) => Answer::Failed(why),
        }
    }

    /// A process that fails is not asked again.
    fn ask(&mut self, question: &str, variables: usize) -> Result<Answer<Vec<UBig>>, String> {
        let program = &self.program;
        let start = || Process::start(program).map_err(|why| format!("cannot run z3: {why}"));
        let process = self.process.take().map_or_else(start, Ok)?;
        let unexpected = |reply: &str| format!("z3 says `{}`", reply.lines().next().unwrap_or(""));
        let answer = match process.ask(question, self.timeout)?.trim() {
            "unsat" => Answer::Impossible,
            "sat" if variables == 0 => Answer::Possible(Vec::new()),
            "sat" => {
                let names: String = (0..variables).map(|n| format!(" v{n}")).collect();
                let reply = process.ask(&format!("(get-value ({names}))"), self.timeout)?;
                let values: Vec<_> = reply.split('#').skip(1).filter_map(number).collect();
                if values.len() != variables {
                    return Err(unexpected(&reply));
                }
                Answer::Possible(values)
            }
            "unknown" => Answer::TooHard,
            reply if reply.contains("resource limit") || reply.contains("canceled") => {
                return Ok(Answer::TooHard);
            }
            reply => return Err(unexpected(reply)),
        };
        _ = process.input.send("(pop)\n".to_owned());
        self.process = Some(process);
        Ok(answer)
    }
}

/// The literal that `text` starts with, such as `x1f` or `b101`.
fn number(text: &str) -> Option<UBig> {
    let (base, digits) = text.split(')').next()?.split_at_checked(1)?;
    UBig::from_str_radix(digits, if base == "x" { 16 } else { 2 }).ok()
}
