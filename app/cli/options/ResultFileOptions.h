#pragma once

#include "cli/commands/Subcommand.h"
#include "lockscope/report/Export.h"

namespace lockscope::cli {

/// The options that save a result and its reports.
class ResultFileOptions {
public:
    explicit ResultFileOptions(CLI::App& parser);
    ~ResultFileOptions() = default;
    Q_DISABLE_COPY_MOVE(ResultFileOptions)

    /// For before a run, so that a long one is not lost to a typing error. No file may be one of the `inputs`.
    [[nodiscard]] Result<> check(const QStringList& inputs) const;

    /// Tries every file. If the full result is then in none, it goes to a temporary one, which the error names.
    [[nodiscard]] Result<> save(const report::RunOrSweep& outcome) const;

private:
    struct OutputFile {
        const char* option;
        report::ResultFormat format;
        QString help;
        std::optional<QString> path;
    };

    std::array<OutputFile, 4> m_files;
};

/// Whether `option` may write to `path`, which must be none of the `others`.
[[nodiscard]] Result<> checkOutput(const QString& option, const QString& path, const QStringList& others);

[[nodiscard]] QStringList toStringList(const std::vector<std::string>& arguments);

} // namespace lockscope::cli
