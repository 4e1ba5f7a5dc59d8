use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{CommandFactory, Parser, Subcommand};
use xtask::godot::Godot;
use xtask::{addon, bench, fuzz, guide, launch, lint, package, screenshots, soak, test};

/// Builds, tests, plays and packages Spoils
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    after_help = "$GODOT names the Godot program to use."
)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Debug, PartialEq, Subcommand)]
enum Task {
    /// Start the demo; with no display, play it in the terminal
    Play {
        /// Play in the terminal even if there is a display
        #[arg(long)]
        headless: bool,
    },
    /// Open the project in Godot's editor
    Editor,
    /// Build the optimised addon in godot_project/addons/spoils
    Build,
    /// Build the addon and zip it as target/dist/spoils-VERSION.zip
    Package,
    /// Build the web guide in target/guide
    Guide,
    /// Render the manual's images into docs/images
    Screenshots {
        /// Render only the images whose names contain this text
        filter: Option<String>,
    },
    /// Run every test, or one suite
    Test {
        /// The suite to run
        #[arg(value_parser = PossibleValuesParser::new(test::get_suite_names()))]
        suite: Option<String>,
        /// Run only the tests whose names contain this text
        #[arg(allow_hyphen_values = true)]
        filter: Option<String>,
    },
    /// Run the checks of saves and random commands at full size
    Soak,
    /// Fuzz the rules, scenario, save, command and formula readers
    Fuzz {
        /// The duration for each reader
        #[arg(default_value_t = 600)]
        seconds: u32,
        /// Fuzz only the readers whose names start with this text
        reader: Option<String>,
    },
    /// Measure speed against the targets; `bench ai` measures how well the AI plays
    Bench {
        /// Measure only the topics whose names contain this text
        filter: Option<String>,
    },
    /// Run every linter
    Lint {
        /// First format the code and generate missing .uid and .import files
        #[arg(long)]
        fix: bool,
    },
    /// Run Godot on the project with the development library
    #[command(disable_help_flag = true)]
    Godot {
        /// Godot's arguments
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Print the path of Godot, fetching it if necessary
    WhichGodot,
}

fn run_task(task: Task) -> Result<()> {
    match task {
        Task::Play { headless: false } => launch::play(),
        Task::Play { headless: true } => launch::play_headless(),
        Task::Editor => launch::editor(),
        Task::Build => addon::build(),
        Task::Package => package::make(),
        Task::Guide => guide::make().map(drop),
        Task::Screenshots { filter } => screenshots::render(&filter.unwrap_or_default()),
        Task::Test { suite, filter } => match suite {
            Some(suite) => test::suite(&suite, &filter.unwrap_or_default()),
            None => test::all(),
        },
        Task::Soak => soak::run(),
        Task::Fuzz { seconds, reader } => fuzz::run(seconds, &reader.unwrap_or_default()),
        Task::Bench { filter } => match filter.as_deref().unwrap_or_default() {
            "ai" => bench::ai(),
            filter => bench::speed(filter),
        },
        Task::Lint { fix: false } => lint::check(),
        Task::Lint { fix: true } => lint::fix(),
        Task::Godot { args } => launch::with_args(&args),
        Task::WhichGodot => Godot::find().map(|godot| println!("{}", godot.program.display())),
    }
}

fn main() -> ExitCode {
    let result = match Arguments::parse().task {
        Some(task) => run_task(task),
        None => Arguments::command().print_help().map_err(Into::into),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_task(command_line: &str) -> Result<Option<Task>, clap::Error> {
        let words = ["xtask"].into_iter().chain(command_line.split_whitespace());
        Ok(Arguments::try_parse_from(words)?.task)
    }

    #[test]
    fn godot_arguments_are_forwarded_verbatim() {
        for forwarded in ["", "--help", "--headless duel.tscn -- --host"] {
            for separator in ["", "--"] {
                let args = forwarded.split_whitespace().map(String::from).collect();
                let task = parse_task(&format!("godot {separator} {forwarded}")).unwrap();
                assert_eq!(task, Some(Task::Godot { args }));
            }
        }
    }

    #[test]
    fn omitted_arguments_take_their_defaults() {
        let expected = Task::Fuzz {
            seconds: 600,
            reader: None,
        };
        assert_eq!(parse_task("fuzz").unwrap(), Some(expected));
        assert_eq!(parse_task("").unwrap(), None);
    }

    #[test]
    fn invalid_arguments_are_named_in_the_error() {
        for (command_line, expected) in [
            ("deploy", "'deploy'"),
            ("test unit", "possible values: rust, godot"),
            ("fuzz soon", "'soon'"),
            ("lint --all", "'--all'"),
        ] {
            let message = parse_task(command_line).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
