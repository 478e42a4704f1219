#include "cli/options/MonitorConsent.h"

#include "cli/output/Prompts.h"
#include "lockscope/sandbox/Sandbox.h"
#include "lockscope/trace/LiveTrace.h"

namespace lockscope::cli {

MonitorConsent::MonitorConsent(CLI::App& parser)
{
    app::addFlag(parser, "--yes", m_isGiven, Tr::tr("Run MONITOR without asking"));
}

Task<Result<bool>> MonitorConsent::obtain(Context context, redis::Server server, QString listening) const
{
    const bool mustAsk = !m_isGiven && !Sandbox::isAt(server);
    const auto cost = co_await trace::estimateTrace(context.scheduler, server);
    if (context.stop.stop_requested())
        co_return interrupted();
    if (!cost)
        co_return fail(cost.error());
    const auto paragraphs = cost->describe(listening);
    context.console.say(mustAsk ? paragraphs.join('\n') : paragraphs.first());
    if (mustAsk && !hasTerminalToAskOn())
        co_return fail(ErrorCode::InvalidInput, Tr::tr("There is no terminal to ask on. To go ahead, give --yes."));
    if (mustAsk) {
        const bool agrees = co_await typedYes(context, Tr::tr("Run MONITOR on %1?").arg(server.label()));
        if (context.stop.stop_requested())
            co_return interrupted();
        if (!agrees)
            co_return false;
    }
    context.signalWatcher.watchSuspension();
    co_return true;
}

} // namespace lockscope::cli
