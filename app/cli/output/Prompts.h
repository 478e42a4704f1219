#pragma once

#include "cli/commands/Subcommand.h"

namespace lockscope::cli {

[[nodiscard]] bool hasTerminalToAskOn();

/// A line from the terminal, read without blocking. It is empty after a stop.
[[nodiscard]] Task<QByteArray> typedLine(Context context);

/// The question as a prompt whose default is no.
[[nodiscard]] QString yesOrNo(const QString& question);
/// Asks on the terminal. Anything but `y` or `yes` is a no.
[[nodiscard]] Task<bool> typedYes(Context context, QString question);
/// The same, where `--yes` could have answered. A no yields `refusal`.
[[nodiscard]] Task<Result<>> confirm(Context context, QString question, Error refusal);

/// Asks on the terminal, which does not show the answer.
[[nodiscard]] Task<QByteArray> typedPassword(Context context, QString question);

} // namespace lockscope::cli
