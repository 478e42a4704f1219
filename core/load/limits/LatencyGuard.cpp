#include "lockscope/load/limits/LatencyGuard.h"

#include "lockscope/base/text/Units.h"

namespace lockscope::load::engine {

namespace {

constexpr Duration soundingPause = 250ms;

/// How long the slowest primary took to answer, or to time out. One that refuses to connect is gone, not slow,
/// and so is one that has been replaced meanwhile.
Task<Duration> sound(redis::Client* redis, QByteArray key)
{
    const auto start = now();
    if (redis->topology() == nullptr)
        co_await redis->discover();
    if (redis->topology() == nullptr)
        co_return now() - start;

    const auto topology = *redis->topology();
    const auto* range = topology.rangeOf(key);
    std::vector<redis::FutureReply> replies;
    for (size_t index = 0; const auto& primary : topology.primaries) {
        // A write where it can be one, since a server may hold up only those. The key never exists.
        const bool hasKey = range != nullptr && range->primary == index;
        ++index;
        replies.push_back(redis->sendTo(primary, hasKey ? redis::Command("DEL", key) : redis::Command("PING")));
    }
    Duration slowest{};
    bool hasTimedOut = false;
    for (auto& reply : replies) {
        const auto answer = co_await reply;
        const auto waited = now() - start;
        hasTimedOut = hasTimedOut || (!answer && waited >= redis->options().timeouts.reply);
        if (answer || hasTimedOut || !isOutage(answer.error()))
            slowest = waited;
    }
    if (hasTimedOut && topology.kind != redis::Topology::Kind::Single)
        co_await redis->discover();
    co_return redis->topology()->primaries == topology.primaries ? slowest : Duration();
}

} // namespace

Task<Result<>> guardLatency(const RunContext* stage, Scheduler* scheduler, std::stop_token stop)
{
    const auto& scenario = stage->scenario;
    const auto& server = stage->servers.front();
    const auto redis = redis::Client::create(*scheduler, {.server = server, .access = redis::Access::ReadWrite});
    for (auto slowSince = never; now() < stage->end() && !stop.stop_requested();) {
        const auto askedAt = now();
        const auto latency = co_await sound(redis.get(), stage->prefix + "latency{guard}");
        slowSince = latency > scenario.stopLatency ? std::min(slowSince, askedAt) : never;
        if (slowSince != never && now() - slowSince >= scenario.stopAfter && now() < stage->end()) {
            co_return fail(ErrorCode::Unreachable,
                           Tr::tr("The run stopped itself, because the latency of %1 stayed above %2 for %3. Its last "
                                  "answer took %4.")
                               .arg(server.label(), formatDuration(scenario.stopLatency),
                                    formatDuration(scenario.stopAfter), formatDuration(latency)));
        }
        co_await sleepUntil(*scheduler, std::min(askedAt + stage->pauseOr(soundingPause), stage->end()), stop);
    }
    co_return Result<>();
}

} // namespace lockscope::load::engine
