#include "lockscope/load/scenario/ScenarioKeys.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/ScenarioRules.h"
#include "lockscope/redis/ClientOptions.h"

#include <QLocale>
#include <QRegularExpression>

namespace lockscope::load::format {

namespace {

constexpr int anyCount = std::numeric_limits<int>::max();

Result<toml::table> parseValue(const QString& text)
{
    return parseToml("value = " + text);
}

/// The number that a range applies to, if the value has one.
template <typename T>
std::optional<T> numberIn(const T& value)
{
    return value;
}

template <typename T>
std::optional<T> numberIn(const std::optional<T>& value)
{
    return value;
}

std::optional<int> numberIn(PoolSize size)
{
    return size.keys;
}

std::optional<int> numberIn(TakeCount count)
{
    return count.most;
}

std::optional<Milliseconds> numberIn(LeaseTerm term)
{
    return term.lease == endlessLease ? std::nullopt : term.lease;
}

/// Adds a key to a table, and then describes it. `T` is a reference to a member, or a wrapper of one.
template <typename T>
class KeyRow {
public:
    KeyRow(ScenarioKeys& keys, const char* name, std::tuple<T> held)
        : m_key(keys.emplace_back())
        , m_held(held)
    {
        m_key.name = m_key.field.key = QString::fromLatin1(name);
        m_key.read = [held](const toml::node& node) { return format::read(node, std::get<0>(held)); };
        m_key.spell = [held] { return format::spell(std::get<0>(held)); };
    }

    KeyRow& range(auto low, auto high)
    {
        if (const auto number = numberIn(std::get<0>(m_held)))
            checkRange(*number, low, high);
        return *this;
    }

    KeyRow& distribution(const Distribution& value)
    {
        checkRange(value.value, 0s, limits::anyDuration);
        if (value.shape == Distribution::Shape::Uniform)
            checkRange(value.upTo, value.value, limits::anyDuration);
        if (value.shape == Distribution::Shape::LogNormal
            && (value.value <= 0s || value.upTo < value.value || value.upTo / limits::skewness > value.value)) {
            m_key.problems << Tr::tr("In “%1”, “median” must be above 0, and “p99” from 1 to %2 times as long.")
                                  .arg(m_key.name, formatCount(limits::skewness));
        }
        return *this;
    }

    KeyRow& oneLine()
    {
        static const QRegularExpression control(R"([\p{Cc}\p{Zl}\p{Zp}\x{202a}-\x{202e}\x{2066}-\x{2069}])");
        if (const QString& text = std::get<0>(m_held); text.size() > limits::nameLength || text.contains(control))
            m_key.problems
                << Tr::tr("“%1” must be one line of up to %2 characters.").arg(m_key.name).arg(limits::nameLength);
        return *this;
    }

    /// Otherwise the form greys it out, and a fault must leave it out.
    KeyRow& onlyIf(bool matters)
    {
        m_key.matters = matters;
        return *this;
    }

    KeyRow& form(FormSection section, int place, int span, const QString& label, const QString& help = {},
                 const QString& placeholder = {})
    {
        m_key.field = {m_key.name, section, place, label, span, help, placeholder};
        return *this;
    }

    void choices(const QList<FormChoice>& all) { m_key.field.choices = all; }
    void shapes(const QList<FormShape>& all) { m_key.field.shapes = all; }

private:
    void checkRange(auto value, auto low, auto high)
    {
        if (const bool isWithin = value >= low && value <= high; !isWithin)
            m_key.problems << rangeMessage(m_key.name, low, high);
    }

    ScenarioKey& m_key;
    std::tuple<T> m_held;
};

template <typename T>
KeyRow<T> addKey(ScenarioKeys* keys, const char* name, T&& value)
{
    return {*keys, name, std::tuple<T>(std::forward<T>(value))};
}

QList<FormChoice> singleLockChoices()
{
    return {{"reentrant", Tr::tr("Reentrant")}, {"spin", Tr::tr("Spin")}, {"fair", Tr::tr("Fair")},
            {"fenced", Tr::tr("Fenced")},       {"read", Tr::tr("Read")}, {"write", Tr::tr("Write")}};
}

QList<FormChoice> lockChoices()
{
    return singleLockChoices()
         + QList<FormChoice>{{"multi", Tr::tr("MultiLock")},
                             {"redlock", Tr::tr("RedLock")},
                             {"none", Tr::tr("No lock")},
                             {"local-mutex", Tr::tr("Local mutex")},
                             {"no-finally", Tr::tr("SETNX, no finally")},
                             {"setnx", Tr::tr("SETNX")},
                             {"setnx-expire", Tr::tr("SETNX, EXPIRE")},
                             {"setnx-expire-always", Tr::tr("Losers call EXPIRE")},
                             {"set-nx-px", Tr::tr("SET NX PX")},
                             {"check-then-delete", Tr::tr("GET, then DEL")},
                             {"watch-multi", Tr::tr("WATCH, MULTI")},
                             {"lua-release", Tr::tr("Lua release")}};
}

QList<FormChoice> stepChoices(const QString& none)
{
    return {{"", none},
            {"set", Tr::tr("Just after its first key is set")},
            {"acquired", Tr::tr("Just after an acquisition")},
            {"worked", Tr::tr("Just before an unlock")},
            {"checked", Tr::tr("Between the check and the delete")},
            {"released", Tr::tr("Just after a release")}};
}

QList<FormChoice> faultChoices()
{
    QList<FormChoice> choices;
    for (const auto& info : faultKinds())
        choices << FormChoice{nameOf(info.kind, faultNames), info.label};
    return choices;
}

QList<FormShape> distributionShapes()
{
    return {
        {Tr::tr("Fixed"), "%1", {Tr::tr("Length")}, {"10ms"}},
        {Tr::tr("Uniform"), R"({ uniform = ["%1", "%2"] })", {Tr::tr("from"), Tr::tr("to")}, {"1ms", "19ms"}},
        {Tr::tr("Exponential"), R"({ exponential = "%1" })", {Tr::tr("mean")}, {"10ms"}},
        {Tr::tr("Long tail"), R"({ median = "%1", p99 = "%2" })", {Tr::tr("p50"), Tr::tr("p99")}, {"10ms", "100ms"}}};
}

/// The keys that a group shares with its inner locks. Their places leave room for the group's own.
void addLockKeys(ScenarioKeys* keys, LockUse& use, FormSection basic, FormSection advanced)
{
    const bool isInner = basic == FormSection::Inner;
    const bool isMulti = use.lock == Locking::Multi;
    addKey(keys, "lock", use.lock)
        .form(basic, 1, 2, Tr::tr("Lock"))
        .choices(isInner ? lockChoices().first(singleLockChoices().size() + 1) : lockChoices());
    addKey(keys, "member", EnumValue{use.member, lockKindNames})
        .onlyIf(isMulti || use.lock == Locking::RedLock)
        .form(advanced, 3, 2, Tr::tr("Members"), Tr::tr("The kind of the locks in a MultiLock or RedLock."))
        .choices(singleLockChoices());
    addKey(keys, "key", use.key)
        .oneLine()
        .form(advanced, 2, 2, Tr::tr("First key"),
              Tr::tr("The other names count up from it. Groups with the same names contend."));
    addKey(keys, "keys", PoolSize{use.keys})
        .range(1, limits::keys)
        .form(basic, 6, 2, Tr::tr("Key pool"),
              Tr::tr("How many names they contend for. \"own\" gives each contender its own."));
    addKey(keys, "pick", use.pick)
        .onlyIf(use.keys > 1)
        .form(basic, 9, 6, Tr::tr("Key skew"), Tr::tr("How much more often the first names are wanted than the rest."))
        .shapes({{Tr::tr("None"), "uniform"},
                 {Tr::tr("Zipf"), "{ zipf = %1 }", {Tr::tr("exponent")}, {"1"}},
                 {Tr::tr("Hot keys"), "{ hot = %1, share = %2 }", {Tr::tr("keys"), Tr::tr("share")}, {"1", "0.5"}}});
    addKey(keys, "take", TakeCount{use.take, use.leastTake})
        .range(1, limits::take)
        .onlyIf(isMulti)
        .form(basic, 11, 4, Tr::tr("MultiLock size"), Tr::tr("Names in one MultiLock."))
        .shapes({{Tr::tr("Fixed"), "%1", {Tr::tr("Size")}, {"3"}},
                 {Tr::tr("Varying"), "{ uniform = [%1, %2] }", {Tr::tr("from"), Tr::tr("to")}, {"1", "5"}}});
    addKey(keys, "order", EnumValue{use.order, orderNames})
        .onlyIf(isMulti)
        .form(basic, 12, 2, Tr::tr("Order"), Tr::tr("The order in which a MultiLock lists its names."))
        .choices({{"random", Tr::tr("Random")}, {"sorted", Tr::tr("Sorted")}, {"reversed", Tr::tr("Reversed")}});
    addKey(keys, "hold", use.hold)
        .distribution(use.hold)
        .form(basic, 10, 6, Tr::tr("Hold"),
              Tr::tr("How long a holder works before it unlocks, or takes an inner lock."))
        .shapes(distributionShapes());
    addKey(keys, "lease", LeaseTerm{use.lease})
        .range(1ms, limits::anyDuration)
        .form(basic, 8, 2, Tr::tr("Lease"), Tr::tr("A fixed lease. It turns the watchdog off."), Tr::tr("renewed"));
    addKey(keys, "wait", use.wait)
        .range(0s, limits::anyDuration)
        .form(basic, 7, 2, Tr::tr("Wait"), Tr::tr("How long a contender waits before it gives up."),
              Tr::tr("no limit"));
}

} // namespace

ScenarioKeys::ScenarioKeys(Scenario& scenario)
{
    using enum FormSection;
    addKey(this, "name", scenario.name).oneLine().form(AdvancedRun, 5, 6, Tr::tr("Scenario name"));
    addKey(this, "duration", scenario.duration)
        .range(1ms, limits::anyDuration)
        .form(Run, 1, 2, Tr::tr("Duration"), Tr::tr("Such as 500ms, 30s or 2m."));
    addKey(this, "warmup", scenario.warmup)
        .range(0s, limits::anyDuration)
        .form(AdvancedRun, 1, 3, Tr::tr("Warm-up"), Tr::tr("Run first, and not counted."));
    addKey(this, "seed", scenario.seed)
        .form(AdvancedRun, 2, 3, Tr::tr("Seed"), Tr::tr("Fixes every random choice."), Tr::tr("random"));
    addKey(this, "rtt", scenario.rtt)
        .range(0s, limits::rtt)
        .form(Run, 2, 2, Tr::tr("Added round trip"), Tr::tr("Added to each round trip, as a network would."));
    addKey(this, "topology", EnumValue{scenario.topology, topologyNames})
        .form(Run, 3, 2, Tr::tr("Topology"), Tr::tr("Of the sandbox. Any other server is taken as it is."))
        .choices({{"single", Tr::tr("Single")},
                  {"sentinel", Tr::tr("Sentinel")},
                  {"cluster", Tr::tr("Cluster")},
                  {"redlock", Tr::tr("RedLock")},
                  {"replicated", Tr::tr("Replicated")}});
    addKey(this, "stock", scenario.stock)
        .range(1, limits::stock)
        .form(AdvancedRun, 3, 3, Tr::tr("Stock"), Tr::tr("How many units each lock guards."), Tr::tr("no limit"));
    addKey(this, "stall", scenario.stall)
        .range(1ms, limits::anyDuration)
        .form(AdvancedRun, 4, 3, Tr::tr("End a stall after"),
              Tr::tr("The run fails when nobody has got in for this long."), Tr::tr("never"));
    addKey(this, "stop_latency", scenario.stopLatency)
        .range(1ms, redis::Timeouts().reply)
        .form(SelfStop, 1, 3, Tr::tr("Answers slower than"));
    addKey(this, "stop_after", scenario.stopAfter)
        .range(0s, limits::anyDuration)
        .form(SelfStop, 2, 3, Tr::tr("For as long as"));
}

ScenarioKeys::ScenarioKeys(Group& group)
{
    constexpr auto basic = FormSection::Group;
    constexpr auto advanced = FormSection::AdvancedGroup;
    addKey(this, "name", group.name).oneLine().form(advanced, 1, 2, Tr::tr("Group name"));
    addLockKeys(this, group, basic, advanced);
    addKey(this, "clients", group.clients)
        .range(1, limits::clients)
        .form(basic, 3, 2, Tr::tr("Clients"),
              Tr::tr("Application processes, each with its own connections and watchdog."));
    addKey(this, "threads", group.threads)
        .range(1, limits::contenders)
        .form(basic, 4, 2, Tr::tr("Threads each"), Tr::tr("Contenders in each client."));
    addKey(this, "profile", EnumValue{group.profile, profileNames})
        .form(basic, 2, 4, Tr::tr("Profile"),
              Tr::tr("How the clients wait, retry and order. Both keep Redisson's state in Redis."))
        .choices({{"redisson", profileLabel(Profile::Redisson)}, {"native", profileLabel(Profile::Native)}});
    addKey(this, "think", group.think)
        .distribution(group.think)
        .form(basic, 13, 6, Tr::tr("Think"), Tr::tr("The pause before a contender tries again."))
        .shapes(distributionShapes());
    addKey(this, "retry", group.retry)
        .distribution(group.retry.value_or(Retry()).backoff)
        .form(basic, 14, 6, Tr::tr("After a timeout"),
              Tr::tr("A retry lets go of every lock, pauses, and starts again."))
        .shapes({{Tr::tr("Give up"), ""},
                 {Tr::tr("Retry"),
                  R"({ times = %1, backoff = "%2" })",
                  {Tr::tr("times"), Tr::tr("pause")},
                  {"3", "50ms"}}});
    addKey(this, "delay", group.delay)
        .range(0s, limits::anyDuration)
        .form(advanced, 7, 2, Tr::tr("Start after"), Tr::tr("The time before the group's first acquisition."));
    addKey(this, "follows", group.follows)
        .form(advanced, 9, 2, Tr::tr("Follows"), Tr::tr("An earlier group's name. This one starts at its first grant."),
              Tr::tr("none"));
    addKey(this, "turns", group.iterations)
        .range(1, anyCount)
        .form(advanced, 10, 2, Tr::tr("Iterations"), Tr::tr("After this many, a client is done."), Tr::tr("no limit"));
    addKey(this, "reenter", group.reenter)
        .range(0, limits::reenter)
        .form(advanced, 8, 2, Tr::tr("Re-entries"),
              Tr::tr("How often a holder takes its lock again while it holds it."));
    addKey(this, "unlocks", group.unlocks)
        .range(0, limits::reenter + 1)
        .form(advanced, 11, 2, Tr::tr("Unlock limit"), Tr::tr("Unlocks per iteration. Too few leak the lock."),
              Tr::tr("no limit"));
    addKey(this, "watchdog", group.watchdog)
        .range(limits::shortestWatchdog, limits::anyDuration)
        .onlyIf(group.takesAny([](const LockUse& use) { return !use.lease; }))
        .form(basic, 15, 2, Tr::tr("Watchdog"), Tr::tr("The lease that the watchdog keeps up, every third of it."));
    addKey(this, "rate", group.rate)
        .range(group.ramp.empty() ? 0.001 : 0, limits::rate)
        .form(basic, 5, 2, Tr::tr("Arrivals/s"), Tr::tr("For the whole group, whether or not earlier ones are done."),
              Tr::tr("closed loop"));
    addKey(this, "arrivals", EnumValue{group.arrivals, arrivalNames})
        .onlyIf(group.isOpen())
        .form(advanced, 6, 2, Tr::tr("Spacing"), Tr::tr("Of the arrivals."))
        .choices({{"poisson", Tr::tr("Poisson")}, {"even", Tr::tr("Even")}});
    addKey(this, "ramp", group.ramp)
        .onlyIf(group.isOpen())
        .form(advanced, 5, 6, Tr::tr("Ramp"),
              Tr::tr(R"(Moves the arrival rate: { to = 2000, over = "10s" }, or a list of those in square brackets.)"),
              Tr::tr("a steady rate"));
    addKey(this, "every", group.every)
        .range(1ms, limits::anyDuration)
        .form(advanced, 12, 6, Tr::tr("Fire every"),
              Tr::tr("A scheduled job: it fires once in every client, this often."), Tr::tr("no schedule"));
    addKey(this, "skew", group.skew)
        .distribution(group.skew)
        .onlyIf(group.every.has_value())
        .form(advanced, 13, 6, Tr::tr("Clock skew"), Tr::tr("How late each client fires."))
        .shapes(distributionShapes());
}

ScenarioKeys::ScenarioKeys(LockUse& use)
{
    addLockKeys(this, use, FormSection::Inner, FormSection::Inner);
}

ScenarioKeys::ScenarioKeys(RedissonSettings& settings)
{
    constexpr auto section = FormSection::Redisson;
    addKey(this, "timeout", settings.timeout)
        .range(1ms, limits::clientTimeout)
        .form(section, 1, 3, Tr::tr("Reply timeout"), "timeout");
    addKey(this, "retry_attempts", settings.retryAttempts)
        .range(0, limits::retries)
        .form(section, 2, 3, Tr::tr("Retries"), "retryAttempts");
    addKey(this, "retry_delay", settings.retryDelay)
        .range(0s, limits::clientTimeout)
        .form(section, 3, 2, Tr::tr("First pause"), "retryDelay.baseDelay, retryInterval");
    addKey(this, "retry_delay_max", settings.retryDelayMax)
        .range(0s, limits::clientTimeout)
        .form(section, 4, 2, Tr::tr("Longest pause"), "retryDelay.maxDelay");
    addKey(this, "retry_jitter", EnumValue{settings.retryJitter, lockscope::engine::jitterNames})
        .form(section, 5, 2, Tr::tr("Jitter"), "EqualJitterDelay, FullJitterDelay, ConstantDelay")
        .choices({{"equal", Tr::tr("Equal")}, {"full", Tr::tr("Full")}, {"none", Tr::tr("None")}});
    addKey(this, "connections", settings.connections)
        .range(1, anyCount)
        .form(section, 6, 2, Tr::tr("Connections"), "connectionPoolSize");
    addKey(this, "subscriptions", settings.subscriptions)
        .range(1, anyCount)
        .form(section, 7, 2, Tr::tr("Subscriptions"), "subscriptionConnectionPoolSize × subscriptionsPerConnection");
    addKey(this, "subscription_timeout", settings.subscriptionTimeout)
        .range(1ms, limits::clientTimeout)
        .form(section, 8, 2, Tr::tr("Their timeout"), "subscriptionTimeout");
}

ScenarioKeys::ScenarioKeys(Fault& fault)
{
    constexpr auto section = FormSection::Fault;
    const bool isDelay = fault.kind == Fault::Kind::Delay;
    addKey(this, "kind", EnumValue{fault.kind, faultNames})
        .form(section, 1, 3, Tr::tr("Fault"))
        .choices(faultChoices());
    addKey(this, "at", fault.at)
        .form(section, 3, 2, Tr::tr("At"), Tr::tr("From the start of the run, warm-up included."));
    addKey(this, "after", fault.after)
        .form(section, 6, 6, Tr::tr("Start when"),
              Tr::tr("From its time on, it waits for one of the group's contenders to get this far."))
        .choices(stepChoices(Tr::tr("As soon as it can")));
    addKey(this, "every", fault.every)
        .range(1ms, limits::anyDuration)
        .form(section, 5, 2, Tr::tr("Repeat every"), {}, Tr::tr("once"));
    // The form fills in the scenario's groups.
    addKey(this, "group", fault.group).form(section, 2, 3, Tr::tr("Group")).choices(QList<FormChoice>(1));
    addKey(this, "for", fault.lasting)
        .range(1ms, limits::anyDuration)
        .onlyIf(!fault.altersTheUnlock())
        .form(section, 4, 2, Tr::tr("For"), Tr::tr("Until the client, link or node is back."), Tr::tr("no limit"));
    addKey(this, "until", fault.until)
        .onlyIf(fault.kind == Fault::Kind::Pause || fault.kind == Fault::Kind::Slow)
        .form(section, 7, 6, Tr::tr("End when"), Tr::tr("When a rival for the same lock gets this far."))
        .choices(stepChoices(Tr::tr("Never")));
    addKey(this, "delay", fault.delay)
        .range(0s, limits::linkDelay)
        .onlyIf(isDelay)
        .form(section, 8, 2, Tr::tr("Delay"), Tr::tr("Added to each round trip."));
    addKey(this, "jitter", fault.jitter)
        .range(0s, limits::linkDelay)
        .onlyIf(isDelay)
        .form(section, 9, 2, Tr::tr("Jitter"), Tr::tr("From nothing up to this much more."));
    addKey(this, "node", fault.node)
        .onlyIf(fault.targetsNode())
        .form(section, 10, 2, Tr::tr("Node"), Tr::tr("A primary, counted from 0."), Tr::tr("first key's"));
}

ScenarioKeys::ScenarioKeys(Thresholds& thresholds)
{
    constexpr auto section = FormSection::Thresholds;
    const auto any = Tr::tr("any");
    addKey(this, "acquire_p50", thresholds.acquireP50).form(section, 1, 3, Tr::tr("Longest p50 wait"), {}, any);
    addKey(this, "acquire_p90", thresholds.acquireP90).form(section, 2, 3, Tr::tr("Longest p90 wait"), {}, any);
    addKey(this, "acquire_p99", thresholds.acquireP99).form(section, 3, 3, Tr::tr("Longest p99 wait"), {}, any);
    addKey(this, "acquire_max", thresholds.acquireMax).form(section, 4, 3, Tr::tr("Longest wait"), {}, any);
    addKey(this, "min_throughput", thresholds.minThroughput)
        .range(0, 1e9)
        .form(section, 5, 3, Tr::tr("Minimum throughput"), Tr::tr("Acquisitions per second."), any);
    const auto countOrShare = Tr::tr("A count, or a share of the attempts such as 1%.");
    const auto unexplained = Tr::tr("only from faults");
    addKey(this, "max_timeouts", thresholds.maxTimeouts)
        .form(section, 6, 3, Tr::tr("Maximum timeouts"), countOrShare, Tr::tr("each is a miss"));
    addKey(this, "max_errors", thresholds.maxErrors)
        .form(section, 7, 3, Tr::tr("Maximum errors"), countOrShare, unexplained);
    addKey(this, "max_lost_leases", thresholds.maxLostLeases)
        .form(section, 8, 3, Tr::tr("Maximum lost leases"), countOrShare, unexplained);
    addKey(this, "max_starved", thresholds.maxStarved)
        .form(section, 9, 3, Tr::tr("Maximum starved waits"), countOrShare, unexplained);
    addKey(this, "max_stall", thresholds.maxStall)
        .range(1s, limits::anyDuration)
        .form(section, 10, 3, Tr::tr("Longest stall"), Tr::tr("Contenders wait, and no holder is at work."),
              unexplained);
}

Result<ScenarioKey> ScenarioKeys::find(const QString& name) const
{
    QStringList known;
    for (const auto& key : *this) {
        if (key.name == name)
            return key;
        known << key.name;
    }
    return fail(ErrorCode::InvalidInput,
                Tr::tr("Unknown key “%1”. The keys here are %2.").arg(excerptOf(name.toStdString()), known.join(", ")));
}

Result<> ScenarioKey::assign(const QString& typed) const
{
    const auto table = parseValue(typed);
    const auto asText = [&] { return read(toml::value(typed.trimmed().toStdString())); };
    if (!table || table->size() != 1)
        return asText();
    // `name=2024` is a number to TOML.
    auto asToml = read(table->at("value"));
    return asToml || asText() ? Result<>() : asToml;
}

QString ScenarioKey::typed() const
{
    auto text = spell();
    if (!text.startsWith('"'))
        return text;
    return QString::fromStdString(parseValue(text)->at("value").value_or(std::string()));
}

QString boundText(double number)
{
    return QLocale(QLocale::English).toString(number, 'f', QLocale::FloatingPointShortest);
}

QString boundText(Duration duration)
{
    return spellDuration(duration);
}

} // namespace lockscope::load::format
