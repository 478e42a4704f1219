#include "lockscope/inspect/formats/UserRules.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/platform/FolderLock.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/formats/Framing.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/toml/Toml.h"

namespace lockscope::inspect {

namespace {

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

Result<RuleTable> addRule(const NewRule& rule, const QString& path)
{
    const auto pattern = parseNamePattern(rule.glob);
    if (!pattern)
        return fail(pattern.error());
    return editRuleFile(path, [&](QStringList& lines, const Rules& rules) -> Result<> {
        QStringList added{"[[rule]]", "names = [" + quotedForToml(rule.glob.trimmed()) + ']'};
        if (rule.ignores)
            added << "ignore = true";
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
