#pragma once

#include "cli/options/ResultFileOptions.h"

namespace lockscope::lessons {
struct Recording;
}

namespace lockscope::cli {

/// A subcommand that ends with the result of a load test or a trace.
class ResultCommand : public Subcommand {
public:
    ResultCommand(CLI::App& program, const char* name, const QString& summary);

protected:
    [[nodiscard]] const ResultFileOptions& files() const { return m_files; }
    /// Saves the files that were asked for, and prints the result even if that fails.
    /// The recording of a lesson is told in place of its figures, and added to their JSON.
    [[nodiscard]] Result<> deliver(const report::RunOrSweep& outcome, Console& console,
                                   const lessons::Recording* recording = nullptr) const;

private:
    ResultFileOptions m_files;
};

} // namespace lockscope::cli
