#pragma once

#include "cli/output/Console.h"
#include "cli/output/ExitStatus.h"
#include "common/Arguments.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/base/platform/Platform.h"

#include <span>

namespace lockscope::cli {

/// What a subcommand runs with.
struct Context {
    Scheduler& scheduler;
    Console& console;
    /// Requested at SIGINT, SIGTERM or SIGHUP. Ending with ErrorCode::Cancelled then gives 128 plus the signal.
    std::stop_token stop;
    platform::SignalWatcher& signalWatcher;
};

[[nodiscard]] inline tl::unexpected<Error> interrupted()
{
    return fail(ErrorCode::Cancelled, Tr::tr("Interrupted."));
}

/// Declares its options in its constructor, and is run if the arguments chose it.
class Subcommand {
public:
    Subcommand(CLI::App& program, const char* name, const QString& summary)
        : m_parser(program.add_subcommand(name, summary.toStdString()))
    {
    }
    virtual ~Subcommand() = default;
    Q_DISABLE_COPY_MOVE(Subcommand)

    [[nodiscard]] CLI::App& parser() const { return *m_parser; }
    /// Lets it keep the last of the arguments from the parser, and yields how many are left.
    virtual size_t claimTail(std::span<char* const> arguments) { return arguments.size(); }
    [[nodiscard]] virtual Task<Ending> run(Context context) = 0;

protected:
    CLI::Option* offerJson() { return offerJson(parser()); }
    CLI::Option* offerJson(CLI::App& verb)
    {
        return app::addFlag(verb, "--json", m_json, Tr::tr("Print one JSON document"));
    }
    /// After offerJson().
    CLI::Option* offerCsv()
    {
        return app::addFlag(parser(), "--csv", m_csv, Tr::tr("Print CSV that is safe to open in a spreadsheet"))
            ->excludes("--json");
    }
    [[nodiscard]] bool wantsCsv() const { return m_csv; }
    [[nodiscard]] bool wantsJson() const { return m_json; }

private:
    CLI::App* m_parser;
    bool m_json = false;
    bool m_csv = false;
};

} // namespace lockscope::cli
