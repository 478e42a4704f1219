#include "cli/commands/ResultCommand.h"

#include "cli/output/ResultText.h"

namespace lockscope::cli {

ResultCommand::ResultCommand(CLI::App& program, const char* name, const QString& summary)
    : Subcommand(program, name, summary)
    , m_files(parser())
{
    offerJson();
}

Result<> ResultCommand::deliver(const report::RunOrSweep& outcome, Console& console,
                                const lessons::Recording* recording) const
{
    // The files come first, since a reader that closes its pipe ends this process.
    auto saved = m_files.save(outcome);
    if (wantsJson()) {
        auto document = report::outcomeJson(outcome);
        if (recording != nullptr)
            document["lesson"] = storyJson(*recording);
        console.printJson(document);
    } else if (recording != nullptr) {
        console.print(storyText(*recording, std::get<load::RunResult>(outcome), parser().count("--disposable") > 0));
    } else {
        console.print(std::visit([](const auto& result) { return resultText(result); }, outcome));
    }
    return saved;
}

} // namespace lockscope::cli
