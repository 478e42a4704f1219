#include "lockscope/trace/live/MonitorCost.h"

#include "lockscope/base/text/Units.h"

namespace lockscope::trace {

/// Each in a second.
struct NodeLoad {
    double commands;
    double bytes;
    double cpu;
};

namespace {

constexpr double mostAddedShare = 0.35;
constexpr double mostShareInAll = 0.9;

QString percentOf(double share)
{
    return share < 0.01 ? Tr::tr("under 1 %") : Tr::tr("about %1 %").arg(qRound(share * 100));
}

NodeLoad loadBetween(const redis::Reply& before, const redis::Reply& after, Duration span)
{
    const auto rateOf = [&](const char* field) {
        return std::max(after.infoField(field).toDouble() - before.infoField(field).toDouble(), 0.) / toSeconds(span);
    };
    // Other threads, such as those for I/O, do not hold up commands.
    const bool tellsThreads = !after.infoField("used_cpu_sys_main_thread").isEmpty();
    return {.commands = rateOf("total_commands_processed"),
            .bytes = rateOf("total_net_input_bytes"),
            .cpu = tellsThreads ? rateOf("used_cpu_sys_main_thread") + rateOf("used_cpu_user_main_thread")
                                : rateOf("used_cpu_sys") + rateOf("used_cpu_user")};
}

QString objectionTo(const QString& node, const redis::Reply& info, const NodeLoad& load)
{
    if (info.infoField("role") == "slave")
        return Tr::tr("%1 is a replica, which sees neither clients nor refusals. Trace its primary.").arg(node);
    const double added = monitorShareFor(load.commands, load.bytes);
    if (added > mostAddedShare || load.cpu + added > mostShareInAll) {
        return Tr::tr(
                   "%1 is too busy to trace: it runs %2 commands a second on %3 of a core, and MONITOR would add %4.")
            .arg(node, formatCount(qRound64(load.commands)), percentOf(load.cpu), percentOf(added));
    }
    // What waits for the reader counts as used memory, and it may fall a second behind.
    constexpr double leastRoom = 1 << 20;
    const double limit = info.infoField("maxmemory").toDouble();
    if (limit > 0
        && limit - info.infoField("used_memory").toDouble() < leastRoom + 4 * load.bytes + 100 * load.commands)
        return Tr::
            tr("%1 is at its memory limit, so what it buffers for a trace could make it evict keys or refuse writes.")
                .arg(node);
    return {};
}

Task<std::vector<Result<redis::Reply>>> infoOf(redis::Client* client, std::vector<redis::Endpoint> nodes)
{
    std::vector<redis::FutureReply> asked;
    asked.reserve(nodes.size());
    for (const auto& node : nodes)
        asked.push_back(client->sendTo(node, redis::Command("INFO")));
    std::vector<Result<redis::Reply>> replies;
    for (auto& pending : asked) {
        auto reply = co_await std::move(pending);
        replies.push_back(std::move(reply));
    }
    co_return replies;
}

} // namespace

double monitorShareFor(double commandsPerSecond, double bytesPerSecond)
{
    constexpr double secondsForACommand = 7e-6;
    constexpr double secondsForAByte = 50e-9;
    return std::max(commandsPerSecond * secondsForACommand, bytesPerSecond * secondsForAByte);
}

QStringList MonitorCost::describe(const QString& listening) const
{
    const auto action = primaries > 1
                          ? Tr::tr("This runs MONITOR on all %1 primaries %2.").arg(primaries).arg(listening)
                          : Tr::tr("This runs MONITOR %1.").arg(listening);
    const auto cost = commandsPerSecond ? Tr::tr("At %1 commands a second, that takes %2 of the server’s core.")
                                              .arg(formatCount(qRound64(*commandsPerSecond)), percentOf(addedShare))
                                        : Tr::tr("The server does not say how busy it is, so the cost is unknown: "
                                                 "about 7 µs for each command that it runs.");
    return {Tr::tr("%1 %2").arg(action, cost),
            Tr::tr("lockscope hangs up within a second if it falls behind or the server slows. It keeps lock "
                   "operations only."),
            Tr::tr("If this machine’s network vanishes meanwhile, the server cannot tell, and buffers all its traffic "
                   "until the connection times out. To avoid that, trace beside the server: run “timeout 35 redis-cli "
                   "monitor > FILE” there, and open the file.")};
}

Task<Result<MonitorCost>> estimateCost(redis::Client* client, std::vector<redis::Endpoint> nodes)
{
    const auto before = co_await infoOf(client, nodes);
    const auto began = now();
    co_await sleepFor(client->scheduler(), 500ms);
    const auto after = co_await infoOf(client, nodes);
    const auto span = now() - began;

    MonitorCost cost{.primaries = static_cast<int>(nodes.size())};
    for (size_t node = 0; node < nodes.size(); ++node) {
        if (const auto& failed = before[node] ? after[node] : before[node]; !failed) {
            if (failed.error().code == ErrorCode::Denied)
                continue;
            co_return fail(failed.error());
        }
        const auto load = loadBetween(*before[node], *after[node], span);
        if (const auto objection = objectionTo(nodes[node].label(), *after[node], load); !objection.isEmpty())
            co_return fail(ErrorCode::Refused, objection);
        if (const double share = monitorShareFor(load.commands, load.bytes); share >= cost.addedShare) {
            cost.addedShare = share;
            cost.commandsPerSecond = load.commands;
        }
    }
    co_return cost;
}

} // namespace lockscope::trace
