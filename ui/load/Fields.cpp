#include "ui/load/Fields.h"

#include "lockscope/base/Units.h"

namespace lockscope::ui {

namespace {

using load::Group;

bool isMultiLock(const Group& group)
{
    return group.lock == load::Locking::Multi;
}

bool hasMembers(const Group& group)
{
    return isMultiLock(group) || group.lock == load::Locking::RedLock;
}

QList<Field::Choice> singleKinds()
{
    return {{"reentrant", Tr::tr("Reentrant")}, {"spin", Tr::tr("Spin")}, {"fair", Tr::tr("Fair")},
            {"fenced", Tr::tr("Fenced")},       {"read", Tr::tr("Read")}, {"write", Tr::tr("Write")}};
}

QList<Field> groupFields()
{
    const auto distributions = Tr::tr(R"(A duration such as 10ms, or a distribution such as { exponential = "5ms" }.)");
    const QList<Field::Choice> composites = {
        {"multi", Tr::tr("MultiLock")}, {"redlock", Tr::tr("RedLock")}, {"none", Tr::tr("No lock")}};
    return {
        {.key = "lock", .label = Tr::tr("Lock"), .choices = singleKinds() + composites},
        {.key = "profile",
         .label = Tr::tr("Profile"),
         .span = 4,
         .help = Tr::tr("How the clients wait, retry and order. Both keep Redisson's state in Redis."),
         .choices = {{"redisson", Tr::tr("Redisson (predicts Java services)")},
                     {"native", Tr::tr("Native (this C++ library)")}}},
        {"clients", Tr::tr("Clients"), 2, Tr::tr("Application processes, each with its own connections and watchdog.")},
        {"threads", Tr::tr("Threads each"), 2, Tr::tr("Contenders in each client.")},
        {"keys", Tr::tr("Key pool"), 2,
         Tr::tr("How many names they contend for. \"own\" gives each contender its own.")},
        {.key = "take",
         .label = Tr::tr("MultiLock size"),
         .help = Tr::tr("Names in one MultiLock."),
         .appliesTo = isMultiLock},
        {.key = "order",
         .label = Tr::tr("Order"),
         .help = Tr::tr("The order in which a MultiLock lists its names."),
         .choices = {{"random", Tr::tr("Random")}, {"sorted", Tr::tr("Sorted")}},
         .appliesTo = isMultiLock},
        {.key = "member",
         .label = Tr::tr("Members"),
         .help = Tr::tr("The kind of the locks in a MultiLock or RedLock."),
         .choices = singleKinds(),
         .appliesTo = hasMembers},
        {"hold", Tr::tr("Hold"), 3, Tr::tr("How long a holder keeps the lock.") + u'\n' + distributions},
        {"think", Tr::tr("Think"), 3, Tr::tr("The pause before a contender tries again.") + u'\n' + distributions},
        {"wait", Tr::tr("Wait"), 2, Tr::tr("How long a contender waits before it gives up."), Tr::tr("no limit")},
        {"lease", Tr::tr("Lease"), 2, Tr::tr("A fixed lease. It turns the watchdog off."), Tr::tr("renewed")},
        {.key = "watchdog",
         .label = Tr::tr("Watchdog"),
         .help = Tr::tr("The lease that the watchdog keeps up, every third of it."),
         .appliesTo = [](const Group& group) { return !group.lease; }},
    };
}

QList<Field> advancedGroupFields()
{
    return {
        {"name", Tr::tr("Group name"), 3},
        {"key", Tr::tr("First key"), 3,
         Tr::tr("The other names count up from it. Groups with the same names contend.")},
        {"pick", Tr::tr("Choice of keys"), 6, Tr::tr("uniform, { zipf = 1.0 } or { hot = 1, share = 0.05 }")},
        {"rate", Tr::tr("Arrivals a second"), 3, Tr::tr("For the whole group, whether or not earlier ones are done."),
         Tr::tr("when done")},
        {.key = "arrivals",
         .label = Tr::tr("Spacing"),
         .span = 3,
         .choices = {{"poisson", Tr::tr("Poisson")}, {"even", Tr::tr("Even")}},
         .appliesTo = [](const Group& group) { return group.rate.has_value(); }},
        {"delay", Tr::tr("Start after"), 3, Tr::tr("The time before the group's first acquisition.")},
        {"reenter", Tr::tr("Re-entries"), 3, Tr::tr("How often a holder takes its lock again while it holds it.")},
    };
}

Duration load::Scenario::* durationNamed(const QString& key)
{
    if (key == "warmup")
        return &load::Scenario::warmup;
    return key == "rtt" ? &load::Scenario::rtt : &load::Scenario::duration;
}

} // namespace

QList<Field> fieldsOf(Section section)
{
    switch (section) {
    case Section::Run:
        return {{"duration", Tr::tr("Duration"), 2, Tr::tr("Such as 500ms, 30s or 2m.")},
                {"warmup", Tr::tr("Warm-up"), 2, Tr::tr("Run first, and not counted.")},
                {"rtt", Tr::tr("Added delay"), 2, Tr::tr("Added to each round trip, as a network would.")}};
    case Section::Group:
        return groupFields();
    case Section::AdvancedGroup:
        return advancedGroupFields();
    case Section::AdvancedRun:
        return {{"name", Tr::tr("Scenario name"), 4},
                {"seed", Tr::tr("Seed"), 2, Tr::tr("Fixes every random choice."), Tr::tr("drawn")}};
    }
    Q_UNREACHABLE();
}

QString runValue(const load::Scenario& scenario, const QString& key)
{
    if (key == "name")
        return scenario.name;
    if (key == "seed")
        return scenario.seed ? QString::number(*scenario.seed) : QString();
    return spellDuration(scenario.*durationNamed(key));
}

Result<> setRunValue(load::Scenario& scenario, const QString& key, const QString& text)
{
    const bool isEmpty = text.trimmed().isEmpty();
    if (key == "name") {
        scenario.name = text;
    } else if (key == "seed") {
        bool isNumber = false;
        const auto seed = text.toLongLong(&isNumber);
        if (!isNumber && !isEmpty)
            return fail(ErrorCode::InvalidInput, Tr::tr("The seed must be a whole number."));
        scenario.seed = isEmpty ? std::nullopt : std::optional(seed);
    } else {
        const auto duration = isEmpty ? load::Scenario().*durationNamed(key) : parseDuration(text);
        if (!duration)
            return fail(duration.error());
        scenario.*durationNamed(key) = *duration;
    }
    return {};
}

} // namespace lockscope::ui
