#include "cli/ResultCommand.h"

#include "cli/ResultText.h"

namespace lockscope::cli {

ResultCommand::ResultCommand(CLI::App& program, const char* name, const QString& summary)
    : Subcommand(program, name, summary)
    , m_files(parser())
{
    offerJson();
}

Result<> ResultCommand::deliver(const report::Outcome& outcome, Console& console) const
{
    // The files come first, since a reader that closes its pipe ends this process.
    auto saved = m_files.save(outcome);
    if (wantsJson())
        console.printJson(report::outcomeJson(outcome));
    else
        console.print(std::visit([](const auto& result) { return resultText(result); }, outcome));
    return saved;
}

} // namespace lockscope::cli
