#include "lockscope/inspect/formats/RuleFile.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/model/Glob.h"
#include "lockscope/toml/Toml.h"

#include <QFileInfo>

namespace lockscope::inspect {

namespace {

constexpr Names<LockType, 3> ruleTypeNames{
    {{LockType::String, "string"}, {LockType::Set, "set"}, {LockType::SortedSet, "sorted-set"}}};

QString atLine(const toml::source_region& place, const QString& message)
{
    return Tr::tr("line %1: %2").arg(place.begin.line).arg(message);
}

/// Reads the keys of one table, and notes whatever is wrong with them.
class TableReader {
public:
    TableReader(const toml::table& table, QStringList& problems)
        : m_table(table)
        , m_problems(problems)
    {
    }

    void complain(const char* key, const QString& message)
    {
        const auto* node = m_table.get(key);
        m_problems << atLine(node != nullptr ? node->source() : m_table.source(), message);
    }

    /// Yields the value, or else notes the error.
    template <typename T>
    std::optional<T> accept(const char* key, const Result<T>& result)
    {
        if (!result)
            complain(key, result.error().message);
        return result ? std::optional(*result) : std::nullopt;
    }

    std::optional<qint64> number(const char* key) { return value<int64_t>(key, Tr::tr("%1 must be a whole number.")); }
    std::optional<bool> flag(const char* key) { return value<bool>(key, Tr::tr("%1 must be true or false.")); }

    std::optional<QString> text(const char* key)
    {
        const auto found = value<std::string>(key, Tr::tr("%1 must be text in quotes."));
        return found ? std::optional(QString::fromStdString(*found)) : std::nullopt;
    }

    /// One text stands for a list of one.
    QByteArrayList texts(const char* key)
    {
        const auto node = take(key);
        if (node.is_string())
            return {QByteArray::fromStdString(node.ref<std::string>())};
        QByteArrayList list;
        if (node.is_array() && node.is_homogeneous<std::string>()) {
            for (const auto& element : *node.as_array())
                list << QByteArray::fromStdString(element.ref<std::string>());
        } else if (node) {
            complain(key, Tr::tr("%1 must be a list of one or more texts in quotes.").arg(key));
        }
        return list;
    }

    std::vector<const toml::table*> tables(const char* key)
    {
        const auto node = take(key);
        std::vector<const toml::table*> list;
        if (node.is_array_of_tables()) {
            for (const auto& element : *node.as_array())
                list.push_back(element.as_table());
        } else if (node) {
            complain(key, Tr::tr("Start each of these with [[%1]].").arg(key));
        }
        return list;
    }

    void refuseOtherKeys()
    {
        for (const auto& [key, node] : m_table) {
            if (const auto name = excerptOf(key.str()); !m_known.contains(name)) {
                m_problems << atLine(key.source(),
                                     Tr::tr("“%1” is not a key here. Those are: %2.").arg(name, m_known.join(", ")));
            }
        }
    }

private:
    toml::node_view<const toml::node> take(const char* key)
    {
        m_known << key;
        return m_table[key];
    }

    template <typename T>
    std::optional<T> value(const char* key, const QString& complaint)
    {
        const auto node = take(key);
        if (node && !node.is<T>())
            complain(key, complaint.arg(key));
        return node.value_exact<T>();
    }

    const toml::table& m_table;
    QStringList& m_problems;
    QStringList m_known;
};

Result<QRegularExpression> parseShape(QString pattern)
{
    pattern.replace("<uuid>", "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}").replace("<hex32>", "[0-9a-f]{32}");
    QRegularExpression shape(QRegularExpression::anchoredPattern(pattern),
                             QRegularExpression::DotMatchesEverythingOption);
    if (!shape.isValid())
        return fail(ErrorCode::InvalidInput, Tr::tr("value is no regular expression: %1.").arg(shape.errorString()));
    return shape;
}

Library readLibrary(TableReader keys)
{
    const auto printable = [&](const char* key) { return escaped(keys.text(key).value_or("").simplified().toUtf8()); };
    Library library{
        .name = printable("name"),
        .warning = printable("warning"),
        .offersRelease = keys.flag("release").value_or(true),
        .channels = keys.texts("channels"),
        .channelsAreOptional = keys.flag("channels_are_optional").value_or(false),
        .signalList = keys.text("signal_list").value_or("").toUtf8(),
        .exclusiveMark = keys.text("exclusive_mark").value_or("").toUtf8(),
        .scoresAreDeadlines = keys.flag("scores_are_deadlines").value_or(false),
    };
    if (library.name.isEmpty())
        keys.complain("name", Tr::tr("A library needs a name."));
    keys.refuseOtherKeys();
    return library;
}

Rule readRule(TableReader keys, const Rules& known)
{
    Rule rule;
    const auto globs = keys.texts("names");
    for (const auto& glob : globs) {
        if (const auto pattern = keys.accept("names", parseNamePattern(QString::fromUtf8(glob))))
            rule.names << *pattern;
    }
    rule.words = keys.texts("words");
    if (keys.flag("lock_word").value_or(false))
        rule.words += QByteArrayList{"lock", "locks", "mutex", "lockkey", anyLockCompound};
    if (const auto type = valueNamed(keys.text("type").value_or("string"), ruleTypeNames))
        rule.type = *type;
    else
        keys.complain("type", Tr::tr("type must be one of: %1.").arg(allNames(ruleTypeNames).join(", ")));
    const auto shape = keys.text("value");
    if (shape)
        rule.value = keys.accept("value", parseShape(*shape));
    rule.needsExpiry = keys.flag("expires").value_or(false);
    rule.ignores = keys.flag("ignore").value_or(false);
    rule.isGuess = keys.flag("guess").value_or(false);
    if (const auto name = keys.text("library"))
        rule.library = keys.accept("library", known.libraryNamed(*name)).value_or(nullptr);
    rule.isHeldLong = keys.flag("held_long").value_or(false);
    if (rule.isHeldLong
        && (!rule.words.isEmpty() || shape || rule.needsExpiry || rule.ignores || rule.isGuess || rule.library))
        keys.complain("held_long", Tr::tr("held_long goes with names alone. Give the other keys a rule of their own."));
    keys.refuseOtherKeys();
    if (globs.isEmpty() && rule.words.isEmpty() && !shape)
        keys.complain("names", Tr::tr("A rule needs names, words or a value, or it would fit every key."));
    return rule;
}

/// `others` follow the document's own rules, and it may name their libraries.
Rules readDocument(const toml::table& document, const Rules& others, QStringList& problems)
{
    TableReader keys(document, problems);
    if (const auto version = keys.number("version").value_or(ruleFileVersion); version > ruleFileVersion) {
        keys.complain("version", Tr::tr("It is of version %1, from a newer lockscope.").arg(version));
        return {};
    }
    Rules rules;
    for (const auto* table : keys.tables("library"))
        rules.libraries << std::make_shared<const Library>(readLibrary({*table, problems}));
    rules.libraries += others.libraries;
    for (const auto* table : keys.tables("rule")) {
        auto rule = readRule({*table, problems}, rules);
        rule.firstLine = table->source().begin.line;
        for (const auto& [key, node] : *table)
            rule.lastLine = std::max<qsizetype>(rule.lastLine, node.source().end.line);
        rules.add(rule);
    }
    for (auto rule : others.list) {
        rule.firstLine = rule.lastLine = 0;
        rules.add(rule);
    }
    keys.refuseOtherKeys();
    return rules;
}

Result<Rules> parseRules(const QString& text, const QString& path, const Rules& others)
{
    constexpr qsizetype mostProblems = 10;
    QStringList problems;
    Rules rules;
    if (const auto document = parseToml(text))
        rules = readDocument(*document, others, problems);
    else
        problems << document.error().message;
    if (problems.isEmpty())
        return rules;
    const auto file = escaped(path.toUtf8()) + ": ";
    return fail(ErrorCode::InvalidInput, file + problems.mid(0, mostProblems).join('\n' + file));
}

using LineEdit = std::function<Result<>(QStringList& lines, const Rules& rulesInThem)>;

/// The file is written only if the result can be read.
Result<> rewriteRuleFile(const QString& path, const LineEdit& edit)
{
    const auto text = readRuleFile(path);
    const auto rules = text.and_then([&](const QString& read) { return parseUserRules(read, path); });
    if (!rules)
        return fail(rules.error());

    auto lines = QString(*text).replace("\r\n", "\n").split('\n');
    if (lines.back().isEmpty())
        lines.removeLast();
    if (const auto edited = edit(lines, *rules); !edited)
        return fail(edited.error());
    const QString lineEnd = text->contains("\r\n") ? "\r\n" : "\n";
    const auto changed = lines.join(lineEnd) + lineEnd;
    if (!parseUserRules(changed, path)) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("The rules in %1 are not written as [[rule]] tables. Change that file by hand.")
                        .arg(escaped(path.toUtf8())));
    }
    if (changed.toUtf8().size() > largestRuleFile) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("%1 would be larger than %2 KiB.").arg(escaped(path.toUtf8())).arg(largestRuleFile / 1024));
    }
    return replaceFile(path, changed.toUtf8());
}

Result<RuleTable> editRuleFile(const QString& path, const LineEdit& edit)
{
    return changeInTurn(path, [&] { return rewriteRuleFile(path, edit); }).and_then([&] {
        return RuleTable::load(path);
    });
}

bool isUsersRuleFor(const Rule& rule, const NamePattern& pattern)
{
    return rule.firstLine > 0 && rule.names.size() == 1 && rule.names.front().glob() == pattern.glob();
}

/// Before the first rule and the comment on it, or else at the end.
qsizetype placeForRule(const QStringList& lines, const Rule& first)
{
    if (first.firstLine == 0)
        return lines.size();
    auto place = first.firstLine - 1;
    while (place > 0 && lines.at(place - 1).trimmed().startsWith('#'))
        --place;
    return place;
}

} // namespace

const Rules& builtInRules()
{
    static const Rules rules = [] {
        const QString path = ":/lock-rules.toml";
        return parseRules(readRuleFile(path).value(), path, {}).value();
    }();
    return rules;
}

Result<QString> readRuleFile(const QString& path)
{
    const QFileInfo file(path);
    if (!file.exists())
        return QString();
    const auto text = file.isFile() ? readFile(path, largestRuleFile).and_then(decodedText)
                                    : fail(ErrorCode::InvalidInput, Tr::tr("It is not a regular file."));
    return text.map_error([&](const Error& error) {
        return Error{error.code, Tr::tr("Cannot read %1. %2").arg(escaped(path.toUtf8()), error.message)};
    });
}

Result<Rules> parseUserRules(const QString& text, const QString& path)
{
    return parseRules(text, path, builtInRules());
}

Result<NamePattern> parseNamePattern(const QString& glob)
{
    static const QRegularExpression onlyWildcards(R"(\A([*?]|\[[^\]]*\]?)*+\z)");
    const auto text = glob.trimmed();
    if (onlyWildcards.match(text).hasMatch()) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("A name pattern needs some plain text, as job:* has, or it would fit keys of all sorts."));
    }
    return NamePattern(globFromText(text.toUtf8()));
}

Result<RuleTable> addRule(const NewRule& rule, const QString& path)
{
    const auto pattern = parseNamePattern(rule.glob);
    if (!pattern)
        return fail(pattern.error());
    return editRuleFile(path, [&](QStringList& lines, const Rules& rules) -> Result<> {
        QStringList added{"[[rule]]", "names = [" + quotedForToml(rule.glob.trimmed()) + ']'};
        if (rule.ignores)
            added << "ignore = true";
        if (rule.isHeldLong)
            added << "held_long = true";
        if (!rule.library.isEmpty()) {
            const auto library = rules.libraryNamed(rule.library);
            if (!library)
                return fail(library.error());
            added << "library = " + quotedForToml((*library)->name);
        }
        const auto& first = rules.list.front();
        if (first.firstLine > 0 && lines.mid(first.firstLine - 1, first.lastLine - first.firstLine + 1) == added)
            return {};

        if (lines.isEmpty())
            lines << QStringLiteral("version = %1").arg(ruleFileVersion);
        const auto place = placeForRule(lines, first);
        added.insert(place < lines.size() ? added.size() : 0, QString());
        lines = lines.mid(0, place) + added + lines.mid(place);
        return {};
    });
}

Result<RuleTable> removeRule(const QString& glob, const QString& path)
{
    const auto pattern = parseNamePattern(glob);
    if (!pattern)
        return fail(pattern.error());
    return editRuleFile(path, [&](QStringList& lines, const Rules& rules) -> Result<> {
        qsizetype removed = 0;
        for (const auto& rule : rules.list) {
            if (!isUsersRuleFor(rule, *pattern))
                continue;
            const auto first = rule.firstLine - 1 - removed;
            auto count = rule.lastLine - rule.firstLine + 1;
            if (!lines.value(first).trimmed().startsWith("[["))
                continue;
            if (first + count < lines.size() && lines.at(first + count).isEmpty())
                ++count;
            lines.remove(first, count);
            removed += count;
        }
        if (removed > 0)
            return {};
        return fail(
            ErrorCode::InvalidInput,
            Tr::tr("No [[rule]] in %1 has “%2” as its only name.").arg(escaped(path.toUtf8()), escaped(glob.toUtf8())));
    });
}

QString suggestedGlob(const QByteArray& name)
{
    static const QRegularExpression wildcard(R"(([*?\[\]]))");
    const auto text = withoutJavaFraming(name);
    const auto colon = text.lastIndexOf(':');
    // The lock word stays, since it may be all that tells the locks from the keys beside them.
    const auto& rules = builtInRules();
    const bool isOpen =
        colon > 0 && (rules.mayAskFor(text.first(colon + 1)) || (!rules.mayAskFor(text) && text.at(0) != ':'));
    auto literal = escaped(isOpen ? text.first(colon + 1) : text);
    auto glob = literal.replace(wildcard, R"(\\1)") + (isOpen ? "*" : "");
    // What is typed is trimmed, so a space at either end is spelled as bytes.
    for (const auto end : {glob.size() - 1, qsizetype{0}}) {
        if (!glob.isEmpty() && glob.at(end).isSpace())
            glob.replace(end, 1,
                         "\\x" + QString::fromLatin1(glob.sliced(end, 1).toUtf8().toHex(' ').replace(' ', "\\x")));
    }
    return glob;
}

} // namespace lockscope::inspect
