#pragma once

namespace credence::cli {

/// From now on Ctrl-C and SIGTERM ask the work to stop, so that it can tidy up. A second one, or two seconds' wait,
/// ends the program at once.
void catch_interrupts();
bool interrupted();
/// Ends the program by the signal that was caught, if any, as the shell expects.
void die_if_interrupted();

/// For Options::progress: on a terminal, shows the share done and the time left once work has gone on for a moment.
/// False once interrupted.
bool show_progress(double done);
/// Erases that line, before anything else is written.
void clear_progress();

}  // namespace credence::cli
