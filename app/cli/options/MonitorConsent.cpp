#include "cli/options/MonitorConsent.h"

#include "cli/output/Prompts.h"
#include "lockscope/sandbox/Sandbox.h"
#include "lockscope/trace/LiveTrace.h"

namespace lockscope::cli {

MonitorConsent::MonitorConsent(CLI::App& parser)
{
    app::addFlag(parser, "--yes", m_isGiven, Tr::tr("Run MONITOR without asking"));
}

Task<Result<>> MonitorConsent::obtain(Context context, redis::Server server, QString listening) const
{
    const bool mustAsk = !m_isGiven && !Sandbox::isAt(server);
    const auto cost = co_await trace::estimateTrace(context.scheduler, server);
    if (context.stop.stop_requested())
        co_return interrupted();
    if (!cost)
        co_return fail(cost.error());
    const auto paragraphs = cost->describe(listening);
    context.console.say(mustAsk ? paragraphs.join('\n') : paragraphs.first());
    if (mustAsk) {
        const Error refusal{ErrorCode::Refused, Tr::tr("Nothing was traced.")};
        const auto agreed = co_await confirm(context, Tr::tr("Run MONITOR on %1?").arg(server.label()), refusal);
        if (context.stop.stop_requested())
            co_return interrupted();
        if (!agreed)
            co_return agreed;
    }
    context.signalWatcher.watchSuspension();
    co_return Result<>();
}

} // namespace lockscope::cli
