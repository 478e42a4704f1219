#include "lockscope/inspect/formats/RuleTable.h"

#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/locks/Keys.h"
#include "lockscope/redis/Command.h"

#include <QStandardPaths>

namespace lockscope::inspect {

namespace {

bool fitsName(const Rule& rule, QByteArrayView name)
{
    const auto matches = [name](const NamePattern& pattern) { return pattern.matches(name); };
    return (rule.names.isEmpty() || std::ranges::any_of(rule.names, matches))
        && (rule.words.isEmpty() || hasWord(name, rule.words));
}

bool ignoresByName(const Rule& rule)
{
    return rule.ignores && !rule.value && !rule.needsExpiry;
}

/// A rule that goes by the value alone would have a scan read every key.
bool asksForReading(const Rule& rule)
{
    return !rule.ignores && !(rule.names.isEmpty() && rule.words.isEmpty());
}

/// Whether the name fits a rule that `isWanted`, before any that ignores it.
bool reaches(const Rules& rules, const QByteArray& key, const auto& isWanted)
{
    const auto name = withoutJavaFraming(key);
    for (const auto& rule : rules.list) {
        if (!rule.isHeldLong && (isWanted(rule) || ignoresByName(rule)) && fitsName(rule, name))
            return !rule.ignores && !keys::isCompanion(key);
    }
    return false;
}

/// The process in each value, if all of them fit.
std::optional<QByteArrayList> fitValues(const Rule& rule, const QByteArrayList& values)
{
    if (!rule.value)
        return QByteArrayList(values.size());
    QByteArrayList processes;
    for (const auto& value : values) {
        const auto found = rule.value->match(QString::fromUtf8(withoutFraming(value)));
        if (!found.hasMatch())
            return std::nullopt;
        processes << found.captured(u"process").toUtf8();
    }
    return processes;
}

} // namespace

QString RuleTable::userPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/lockscope/lock-rules.toml";
}

RuleTable::RuleTable(Rules rules)
    : m_rules(std::make_shared<const Rules>(std::move(rules)))
{
}

Result<RuleTable> RuleTable::load(const QString& path)
{
    return readRuleFile(path)
        .and_then([&](const QString& text) { return parseUserRules(text, path); })
        .map([](Rules rules) { return RuleTable(std::move(rules)); });
}

RuleTable RuleTable::recognising(const LockState& lock)
{
    if (!lock.library)
        return {};
    const NamePattern name(redis::literalPattern(withoutJavaFraming(lock.name)));
    Rules rules;
    rules.add({.names = {name}, .type = lock.kind, .isGuess = lock.isGuess, .library = lock.library});
    return RuleTable(std::move(rules));
}

const Rules& RuleTable::rules() const
{
    return m_rules ? *m_rules : builtInRules();
}

bool RuleTable::isWorthReading(const QByteArray& name) const
{
    const auto& all = rules();
    return all.mayAskFor(withoutJavaFraming(name)) && reaches(all, name, asksForReading);
}

bool RuleTable::isHeldOnPurpose(const QByteArray& name) const
{
    return std::ranges::any_of(rules().heldLongNames,
                               [&](const NamePattern& pattern) { return pattern.matches(withoutJavaFraming(name)); });
}

bool RuleTable::mayMatch(const QByteArray& name, LockType type) const
{
    return reaches(rules(), name, [type](const Rule& rule) { return !rule.ignores && rule.type == type; });
}

std::optional<RuleTable::Match> RuleTable::match(const QByteArray& name, LockType type, const QByteArrayList& values,
                                                 bool expires) const
{
    if (keys::isCompanion(name))
        return std::nullopt;
    const auto text = withoutJavaFraming(name);
    std::optional<Match> found;
    for (const auto& rule : rules().list) {
        const bool applies = !rule.isHeldLong && (rule.type == type || (rule.ignores && !rule.value));
        if (!applies || (found && (rule.ignores || !rule.library)) || (rule.needsExpiry && !expires)
            || !fitsName(rule, text))
            continue;
        const auto processes = fitValues(rule, values);
        if (!processes)
            continue;
        if (rule.ignores)
            return std::nullopt;
        // A rule that only vouches for a name must not cost its locks their library's wake-up.
        found =
            Match{.library = rule.library, .isGuess = found ? found->isGuess : rule.isGuess, .processes = *processes};
        if (found->library)
            return found;
    }
    if (found)
        found->library = std::make_shared<const Library>(Library{.name = labelOf(type)});
    return found;
}

} // namespace lockscope::inspect
