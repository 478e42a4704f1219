#include "cli/Observation.h"

#include "lockscope/base/Units.h"

namespace lockscope::cli {

Observation::Observation(CLI::App& parser)
    : m_server(parser)
{
    app::addDuration(parser, "--observe", m_observe,
                     Tr::tr("Watch this long before giving verdicts. 25s suits Redisson's default watchdog."));
    app::addDuration(parser, "--long-held", m_longHeld,
                     Tr::tr("Call a lock long-held once it has been renewed for this long (10m)"));
}

Task<Result<inspect::SurveyRequest>> Observation::request(Context context)
{
    const auto opened = co_await m_server.open(context, redis::Access::ReadOnly);
    auto& console = context.console;
    co_return opened.map([&](const redis::Server& server) {
        inspect::SurveyRequest request{.options = {.server = server}, .observe = m_observe.value_or(0s)};
        request.options.rules.longHeld = m_longHeld.value_or(request.options.rules.longHeld);
        request.onProgress = [&console, label = server.label()](const inspect::Status& status, auto left) {
            if (status.error)
                console.showProgress(status.error->message);
            else if (left)
                console.showProgress(Tr::tr("Observing %1: %2 left").arg(label, formatDuration(*left)));
            else
                console.showProgress(Tr::tr("Scanning %1: %2 %").arg(label).arg(qRound(status.scan.progress * 100)));
        };
        return request;
    });
}

Task<Result<inspect::LockPointer>> surveyLock(Context context, inspect::SurveyRequest request, QByteArray name)
{
    request.options.discovery = inspect::Discovery::FocusOnly;
    request.focus = std::move(name);
    const auto found = co_await inspect::survey(context.clock, std::move(request), context.stop);
    if (found.error)
        co_return fail(*found.error);
    const auto& focus = found.snapshot.focus.value();
    if (focus.problem)
        co_return fail(*focus.problem);
    const auto& status = found.snapshot.status;
    if (status.nodes.isReplica)
        context.console.say(status.limitations().front());
    if (const auto hint = status.nodes.databaseHint(); !focus.lock->history.lastHeldAt() && !hint.isEmpty())
        context.console.say(hint);
    co_return focus.lock;
}

} // namespace lockscope::cli
