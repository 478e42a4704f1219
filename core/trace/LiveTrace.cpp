#include "lockscope/trace/LiveTrace.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/reading/Channels.h"
#include "lockscope/inspect/reading/NodeHealth.h"
#include "lockscope/trace/follow/Analyzer.h"
#include "lockscope/trace/live/ClientList.h"
#include "lockscope/trace/live/MonitorStream.h"

namespace lockscope::trace {

namespace {

Task<Result<>> nameConnections(redis::Client* client, Analyzer* analyzer)
{
    const auto list = co_await listClients(client);
    if (!list)
        co_return fail(list.error());
    for (const auto& [connection, name] : list->asKeyValueRange())
        analyzer->nameConnection(connection.toStdString(), name);
    co_return Result<>();
}

Task<> askForHolders(redis::Client* client, Analyzer* analyzer, Analyzer::Questions questions)
{
    constexpr int longestValue = 1024;
    std::vector<redis::FutureReply> asked;
    for (const auto& name : questions.hashes)
        asked.push_back(client->send(redis::Command("HSCAN", name, 0, "COUNT", analysis::bounds::holdersOfAWait)));
    for (const auto& name : questions.strings)
        asked.push_back(client->send(redis::Command("GETRANGE", name, 0, longestValue)));
    const auto names = questions.hashes + questions.strings;
    for (qsizetype lock = 0; lock < names.size(); ++lock) {
        const auto reply = co_await std::move(asked[lock]);
        if (!reply)
            continue;
        QByteArrayList fields(reply->isArray() ? 0 : 1, reply->bytes);
        for (size_t field = 0; field < (*reply)[1].elements.size(); field += 2)
            fields << (*reply)[1][field].bytes;
        analyzer->noteHolders(names[lock], client->options().server.database, fields, questions.askedAt);
    }
}

/// A refusal does not show whether its thread stayed, and some holders and waiters are silent.
Task<> askWhatDidNotShow(redis::Client* client, Analyzer* analyzer)
{
    inspect::NodeReport report;
    Scope scope(client->scheduler());
    inspect::NodeHealth health(*client, report, scope);
    const auto checked = co_await health.check();
    inspect::Channels channels(*client, report);
    const auto awaited = co_await channels.list();
    for (const auto& name : awaited.value_or(QSet<QByteArray>())) {
        for (const auto& waiter : channels.fairWaitersOf(name))
            analyzer->noteFairWaiter(name, client->options().server.database, waiter);
    }

    const auto questions = analyzer->questions();
    co_await askForHolders(client, analyzer, questions);
    QHash<QByteArray, qint64> listeners;
    if (checked && !questions.channels.isEmpty()) {
        const auto counts = co_await channels.count(questions.channels);
        for (qsizetype channel = 0; counts && channel < questions.channels.size(); ++channel) {
            // Its listeners may be on a node that could not be asked.
            if ((*counts)[channel] > 0 || channels.reachesEveryNode())
                listeners.insert(questions.channels[channel], (*counts)[channel]);
        }
    }
    analyzer->noteListeners(listeners, questions.askedAt);
    scope.stop();
    co_await scope.drain();
}

} // namespace

Task<Result<MonitorCost>> estimateTrace(Scheduler& scheduler, redis::Server server)
{
    const redis::ClientOptions options{.server = std::move(server)};
    const auto client = redis::Client::create(scheduler, options);
    const auto found = co_await client->discover();
    if (!found)
        co_return fail(found.error());
    co_return co_await estimateCost(client.get(), client->topology()->primaries);
}

Task<Result<TraceResult>> traceServer(Scheduler& scheduler, TraceRequest request, std::stop_token stop)
{
    const redis::ClientOptions options{.server = request.server};
    const auto client = redis::Client::create(scheduler, options);
    const auto found = co_await client->discover();
    if (!found)
        co_return fail(found.error());
    Analyzer analyzer(request.match);
    const auto named = co_await nameConnections(client.get(), &analyzer);
    MonitorStream stream(*client, client->topology()->primaries, request.rules,
                         std::bind_front(&Analyzer::add, &analyzer), std::bind_front(&Analyzer::advanceTo, &analyzer));
    const auto opened = co_await stream.open();
    if (!opened)
        co_return fail(opened.error());

    co_await stream.listenUntil(now() + request.length, stop);
    const bool ranItsLength = stream.trouble().isEmpty() && !stop.stop_requested();
    // While it still listens, so that what has changed by the answer is known to have.
    if (ranItsLength) {
        co_await askWhatDidNotShow(client.get(), &analyzer);
        co_await stream.listenUntil(now() + 120ms, stop);
    }
    stream.hangUp();
    if (named && stream.trouble().isEmpty())
        std::ignore = co_await nameConnections(client.get(), &analyzer);

    auto result = analyzer.finish();
    auto& facts = result.facts;
    facts.commands = stream.commands();
    facts.lacksNames = !named;
    facts.incompleteBecause = stream.trouble();
    if (facts.isComplete() && !ranItsLength)
        facts.incompleteBecause = Tr::tr("It was stopped before its %1 were over.").arg(formatDuration(request.length));
    if (facts.isComplete() && !client->topology()->coversEverySlot())
        facts.incompleteBecause = Tr::tr("Some of the cluster’s slots have no primary.");
    co_return result;
}

} // namespace lockscope::trace
