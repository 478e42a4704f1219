#include "lockscope/inspect/tracking/Survey.h"

#include "lockscope/inspect/tracking/Tracker.h"

namespace lockscope::inspect {

namespace {

/// What leaves nothing worth waiting for.
std::optional<Error> fatalErrorIn(const Status& status, DiscoveryScope discovery)
{
    if (status.error)
        return status.error;
    if (discovery == DiscoveryScope::Contended)
        return status.channelError;
    return status.nodes.isCluster() ? std::nullopt : status.scan.error;
}

bool hasFoundWhatItCan(const Status& status, DiscoveryScope discovery)
{
    return status.refreshedAt && status.unreadContended == 0
        && (discovery != DiscoveryScope::Scan || status.scan.completedPasses > 0 || status.scan.error);
}

} // namespace

Task<Survey> survey(Scheduler& scheduler, SurveyRequest request, std::stop_token stop)
{
    const auto discovery = request.options.discovery;
    AsyncEvent updates;
    request.options.listens = request.options.emitsEvents = request.observe > 0s;
    Tracker tracker(scheduler, request.options);
    tracker.setFocus(request.focus);
    QObject::connect(&tracker, &Tracker::updated, &tracker, [&updates] { updates.notify(); });
    const auto& status = tracker.status();

    std::optional<Error> error;
    std::optional<TimePoint> end;
    while (true) {
        if (co_await updates.wait(scheduler, never, stop) == Wake::Stopped) {
            error = Error{ErrorCode::Cancelled, Tr::tr("Interrupted.")};
            break;
        }
        error = end ? status.error : fatalErrorIn(status, discovery);
        if (!end && !error && hasFoundWhatItCan(status, discovery))
            end = now() + request.observe;
        if (end ? now() >= *end || status.contact == ConnectionState::Rejected : error.has_value())
            break;
        if (end && request.onRound)
            request.onRound(tracker.snapshot());
        if (request.onProgress)
            request.onProgress(status, end ? std::optional(*end - now()) : std::nullopt);
    }

    if (!error && discovery != DiscoveryScope::FocusOnly)
        error = status.gap();
    Survey result{.snapshot = tracker.snapshot(), .error = error};
    co_await tracker.close();
    co_return result;
}

} // namespace lockscope::inspect
