#include "ui/load/form/FormFields.h"

#include "lockscope/report/Preview.h"
#include "ui/load/FaultKinds.h"

namespace lockscope::ui {

namespace {

QList<FormField::Choice> singleKinds()
{
    return {{"reentrant", Tr::tr("Reentrant")}, {"spin", Tr::tr("Spin")}, {"fair", Tr::tr("Fair")},
            {"fenced", Tr::tr("Fenced")},       {"read", Tr::tr("Read")}, {"write", Tr::tr("Write")}};
}

QString orDistribution(const QString& help)
{
    return help + u'\n'
         + Tr::tr(R"(10ms, { exponential = "5ms" }, { uniform = ["1ms", "9ms"] } or { median = "5ms", p99 = "50ms" })");
}

QList<FormField> runFields()
{
    return {{"duration", Tr::tr("Duration"), 2, Tr::tr("Such as 500ms, 30s or 2m.")},
            {"rtt", Tr::tr("Added round trip"), 2, Tr::tr("Added to each round trip, as a network would.")},
            {.key = "topology",
             .label = Tr::tr("Topology"),
             .help = Tr::tr("Of the sandbox. Any other server is taken as it is."),
             .choices = {{"single", Tr::tr("Single")},
                         {"sentinel", Tr::tr("Sentinel")},
                         {"cluster", Tr::tr("Cluster")},
                         {"redlock", Tr::tr("RedLock")},
                         {"replicated", Tr::tr("Replicated")}}}};
}

QList<FormField> groupFields()
{
    const QList<FormField::Choice> composites = {
        {"multi", Tr::tr("MultiLock")}, {"redlock", Tr::tr("RedLock")}, {"none", Tr::tr("No lock")}};
    const QList<FormField::Choice> recipes = {{"local-mutex", Tr::tr("Local mutex")},
                                              {"no-finally", Tr::tr("SETNX, no finally")},
                                              {"setnx", Tr::tr("SETNX")},
                                              {"setnx-expire", Tr::tr("SETNX, EXPIRE")},
                                              {"setnx-expire-always", Tr::tr("Losers call EXPIRE")},
                                              {"set-nx-px", Tr::tr("SET NX PX")},
                                              {"check-then-delete", Tr::tr("GET, then DEL")},
                                              {"watch-multi", Tr::tr("WATCH, MULTI")},
                                              {"lua-release", Tr::tr("Lua release")}};
    return {
        {.key = "lock", .label = Tr::tr("Lock"), .choices = singleKinds() + composites + recipes},
        {.key = "profile",
         .label = Tr::tr("Profile"),
         .span = 4,
         .help = Tr::tr("How the clients wait, retry and order. Both keep Redisson's state in Redis."),
         .choices = {{"redisson", report::profileLabel(Profile::Redisson)},
                     {"native", report::profileLabel(Profile::Native)}}},
        {"clients", Tr::tr("Clients"), 2, Tr::tr("Application processes, each with its own connections and watchdog.")},
        {"threads", Tr::tr("Threads each"), 2, Tr::tr("Contenders in each client.")},
        {"rate", Tr::tr("Arrivals a second"), 2, Tr::tr("For the whole group, whether or not earlier ones are done."),
         Tr::tr("when done")},
        {"keys", Tr::tr("Key pool"), 2,
         Tr::tr("How many names they contend for. \"own\" gives each contender its own.")},
        {"take", Tr::tr("MultiLock size"), 2, Tr::tr("Names in one MultiLock.")},
        {.key = "order",
         .label = Tr::tr("Order"),
         .help = Tr::tr("The order in which a MultiLock lists its names."),
         .choices = {{"random", Tr::tr("Random")}, {"sorted", Tr::tr("Sorted")}, {"reversed", Tr::tr("Reversed")}}},
        {"hold", Tr::tr("Hold"), 3, orDistribution(Tr::tr("How long a holder keeps the lock."))},
        {"think", Tr::tr("Think"), 3, orDistribution(Tr::tr("The pause before a contender tries again."))},
        {"wait", Tr::tr("Wait"), 2, Tr::tr("How long a contender waits before it gives up."), Tr::tr("no limit")},
        {"lease", Tr::tr("Lease"), 2, Tr::tr("A fixed lease. It turns the watchdog off."), Tr::tr("renewed")},
        {"watchdog", Tr::tr("Watchdog"), 2, Tr::tr("The lease that the watchdog keeps up, every third of it.")},
    };
}

QList<FormField> advancedGroupFields()
{
    return {
        {"name", Tr::tr("Group name"), 3},
        {"key", Tr::tr("First key"), 3,
         Tr::tr("The other names count up from it. Groups with the same names contend.")},
        {"pick", Tr::tr("Choice of keys"), 4, Tr::tr("uniform, { zipf = 1.0 } or { hot = 1, share = 0.05 }")},
        {.key = "member",
         .label = Tr::tr("Members"),
         .help = Tr::tr("The kind of the locks in a MultiLock or RedLock."),
         .choices = singleKinds()},
        {"ramp", Tr::tr("Ramp"), 6,
         Tr::tr(R"(Moves the arrival rate: { to = 2000, over = "10s" }, or a list of those in square brackets.)"),
         Tr::tr("a steady rate")},
        {.key = "arrivals",
         .label = Tr::tr("Spacing"),
         .help = Tr::tr("Of the arrivals."),
         .choices = {{"poisson", Tr::tr("Poisson")}, {"even", Tr::tr("Even")}}},
        {"delay", Tr::tr("Start after"), 2, Tr::tr("The time before the group's first acquisition.")},
        {"reenter", Tr::tr("Re-entries"), 2, Tr::tr("How often a holder takes its lock again while it holds it.")},
        {"follows", Tr::tr("Follows"), 2, Tr::tr("An earlier group's name. This one starts at its first grant."),
         Tr::tr("none")},
        {"turns", Tr::tr("Turns"), 2, Tr::tr("After this many, a client is done."), Tr::tr("no limit")},
        {"unlocks", Tr::tr("Most unlocks"), 2, Tr::tr("In one turn. Too few leak the lock."), Tr::tr("all")},
        {"every", Tr::tr("Fire every"), 3, Tr::tr("A scheduled job: it fires once in every client, this often."),
         Tr::tr("no schedule")},
        {"skew", Tr::tr("Skew"), 3, orDistribution(Tr::tr("How late each client fires."))},
    };
}

QList<FormField> faultFields()
{
    QList<FormField::Choice> kinds;
    for (const auto& offer : faultOffers())
        kinds << FormField::Choice{nameOf(offer.kind, load::faultNames), offer.name};
    kinds << FormField::Choice{"slow", Tr::tr("Slow work")} << FormField::Choice{"error", Tr::tr("Exception")};
    const QList<FormField::Choice> steps = {{"set", Tr::tr("Just after its first key is set")},
                                            {"acquired", Tr::tr("Just after an acquisition")},
                                            {"worked", Tr::tr("Just before an unlock")},
                                            {"checked", Tr::tr("Between the check and the delete")},
                                            {"released", Tr::tr("Just after a release")}};
    return {
        {.key = "kind", .label = Tr::tr("Fault"), .span = 3, .choices = kinds},
        {.key = "group", .label = Tr::tr("Group"), .span = 3, .choices = {{}}},
        {"at", Tr::tr("At"), 2, Tr::tr("From the start of the run, warm-up included.")},
        {"for", Tr::tr("For"), 2, Tr::tr("Until the client, link or node is back."), Tr::tr("ever")},
        {"every", Tr::tr("Repeat every"), 2, {}, Tr::tr("once")},
        {.key = "after",
         .label = Tr::tr("Strikes"),
         .span = 6,
         .help = Tr::tr("From its time on, it waits for one of the group's contenders to get this far."),
         .choices = QList<FormField::Choice>{{"", Tr::tr("As soon as it can")}} + steps},
        {.key = "until",
         .label = Tr::tr("Ends sooner"),
         .span = 6,
         .help = Tr::tr("When a rival for the same lock gets this far."),
         .choices = QList<FormField::Choice>{{"", Tr::tr("Never")}} + steps},
        {"delay", Tr::tr("Delay"), 2, Tr::tr("Added to each round trip.")},
        {"jitter", Tr::tr("Jitter"), 2, Tr::tr("From nothing up to this much more.")},
        {"node", Tr::tr("Node"), 2, Tr::tr("A primary, counted from 0."), Tr::tr("first key's")},
    };
}

QList<FormField> thresholdFields()
{
    const auto any = Tr::tr("any");
    return {{"acquire_p50", Tr::tr("Longest p50 wait"), 3, {}, any},
            {"acquire_p90", Tr::tr("Longest p90 wait"), 3, {}, any},
            {"acquire_p99", Tr::tr("Longest p99 wait"), 3, {}, any},
            {"acquire_max", Tr::tr("Longest wait"), 3, {}, any},
            {"min_throughput", Tr::tr("Least a second"), 2, Tr::tr("Acquisitions."), any},
            {"max_timeouts", Tr::tr("Most timeouts"), 2, {}, any},
            {"max_errors", Tr::tr("Most errors"), 2, {}, any}};
}

} // namespace

QList<FormField> fieldsOf(Section section)
{
    switch (section) {
    case Section::Run:
        return runFields();
    case Section::AdvancedRun:
        return {{"warmup", Tr::tr("Warm-up"), 3, Tr::tr("Run first, and not counted.")},
                {"seed", Tr::tr("Seed"), 3, Tr::tr("Fixes every random choice."), Tr::tr("drawn")},
                {"stock", Tr::tr("Stock"), 3, Tr::tr("How many units each lock guards."), Tr::tr("endless")},
                {"stall", Tr::tr("End a stall after"), 3, Tr::tr("The run fails when nobody has got in for this long."),
                 Tr::tr("never")},
                {"name", Tr::tr("Scenario name"), 6}};
    case Section::Group:
        return groupFields();
    case Section::AdvancedGroup:
        return advancedGroupFields();
    case Section::Fault:
        return faultFields();
    case Section::Thresholds:
        return thresholdFields();
    case Section::SelfStop:
        return {{"stop_latency", Tr::tr("Answers slower than"), 3}, {"stop_after", Tr::tr("For as long as"), 3}};
    }
    Q_UNREACHABLE();
}

bool mattersTo(const load::Group& group, const QString& key)
{
    if (key == "take" || key == "order")
        return group.lock == load::Locking::Multi;
    if (key == "member")
        return group.lock == load::Locking::Multi || group.lock == load::Locking::RedLock;
    if (key == "arrivals" || key == "ramp")
        return group.isOpen();
    if (key == "skew")
        return group.every.has_value();
    return key != "watchdog" || !group.lease;
}

} // namespace lockscope::ui
