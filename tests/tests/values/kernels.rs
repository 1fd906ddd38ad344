//! The kernels in fixtures/kernels, over several work-groups, against results worked out here.

use pretty_assertions::assert_eq;
use tblgen_tests::values::launch::{Launch, packed, unpacked};
use tblgen_tests::values::{Checker, Stage, processors};

use crate::sized_job;

/// `expected` holds the first buffers, after a run at any stage on any processor.
fn check(launch: &Launch, expected: &[Vec<u32>]) {
    for target in processors().chain(["gfx1100:+wavefrontsize64"]) {
        let job = sized_job(include_str!("../../fixtures/kernels/kernels.mir"), target);
        let compiled = [Stage::Legalized, Stage::Selected]
            .map(|stage| Checker::default().compile(&job, stage).unwrap());
        for mir in [&job.mir, &compiled[0].mir, &compiled[1].mir] {
            let buffers = launch
                .run(&job, mir)
                .unwrap_or_else(|error| panic!("{error}\n{}\n{mir}", compiled[1].errors));
            let words: Vec<_> =
                buffers.iter().map(|own| unpacked(own, u32::from_le_bytes)).collect();
            assert_eq!(&words[..expected.len()], expected, "on {target}:\n{mir}");
        }
    }
}

fn random_words(count: usize) -> Vec<u32> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(|_| rng.u32(..)).collect()
}

#[test]
fn the_waves_of_a_work_group_meet_at_each_barrier_of_a_loop() {
    let terms = random_words(384);
    let launch = Launch::new("tree_sum", [384, 1], [128, 1]).buffer(vec![0; 12]);
    let launch = launch.buffer(packed(&terms, u32::to_le_bytes)).values("local:512");
    let sum = |group: &[u32]| group.iter().copied().fold(0, u32::wrapping_add);
    check(&launch, &[terms.chunks(128).map(sum).collect()]);
}

#[test]
fn each_work_item_keeps_what_it_had_as_it_left_a_loop() {
    let numbers: Vec<u32> = (2..132).collect();
    let next = |&n: &u32| Some(if n % 2 == 1 { 3 * n + 1 } else { n / 2 });
    let steps = |&n| std::iter::successors(Some(n), next).take(21).position(|n| n == 1);
    let steps: Vec<_> = numbers.iter().map(|n| steps(n).unwrap_or(0) as u32).collect();
    let launch =
        Launch::new("collatz", [130, 1], [96, 1]).buffer(packed(&numbers, u32::to_le_bytes));
    let total = steps.iter().sum();
    check(&launch.buffer(vec![0; 4]).values("u32:20"), &[steps, vec![total]]);
}

#[test]
fn a_kernel_has_its_constants_its_lds_variables_and_its_stack() {
    let numbers = random_words(192);
    let launch = Launch::new("mirror", [192, 1], [96, 1]).buffer(vec![0; 768]);
    let weighted = |&n: &u32| n.wrapping_mul([3, -5_i32 as u32, 0, 70000][n as usize % 4]);
    let expected = numbers.chunks(96).flat_map(|group| group.iter().rev().map(weighted));
    check(&launch.buffer(packed(&numbers, u32::to_le_bytes)), &[expected.collect()]);
}

#[test]
fn a_work_group_has_as_much_lds_as_its_processor() {
    let run = |target, bytes: u32| {
        let job = sized_job(include_str!("../../fixtures/kernels/kernels.mir"), target);
        let launch = Launch::new("tree_sum", [128, 1], [128, 1]).buffer(vec![0; 4]);
        launch.buffer(vec![1; 512]).values(&format!("local:{bytes}")).run(&job, &job.mir).map(drop)
    };
    assert_eq!(run("gfx950", 160_000), Ok(()));
    assert!(run("gfx950", 170_000).unwrap_err().ends_with("a work-group has 163840"));
    assert!(run("gfx942", 160_000).unwrap_err().ends_with("a work-group has 65536"));
}
