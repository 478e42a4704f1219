#include "lockscope/inspect/formats/Rules.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/model/Glob.h"

#include <array>
#include <string_view>
#include <utility>

namespace lockscope::inspect {

namespace {

std::string_view viewOf(QByteArrayView bytes)
{
    return {bytes.data(), static_cast<size_t>(bytes.size())};
}

bool isCapital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

bool isSmallLetter(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

/// Of `DBLock`, that is `DB`. It is 0 if the text starts with no letter.
qsizetype firstWordLength(QByteArrayView text)
{
    const auto* capitalsEnd = std::ranges::find_if_not(text, isCapital);
    const auto* end = std::find_if_not(capitalsEnd, text.end(), isSmallLetter);
    const auto capitals = capitalsEnd - text.begin();
    return capitals > 1 && end != capitalsEnd ? capitals - 1 : end - text.begin();
}

/// Of a word that has only letters. It is asked of every word of every name, and most fail at their last letter.
bool endsWithAnyCase(QByteArrayView word, std::string_view smallLetters)
{
    const auto isSame = [](char small, char letter) { return small == (letter | ('a' - 'A')); };
    return std::cmp_greater_equal(word.size(), smallLetters.size())
        && std::equal(smallLetters.rbegin(), smallLetters.rend(), word.rbegin(), isSame);
}

bool isLockCompound(QByteArrayView word)
{
    // These only seem to end in `block`, `clock` or `unlock`. The short ones must be the whole word, unlike in
    // `adblock`.
    static constexpr std::array lockEndings{"joblock", "synclock", "proclock", "execlock", "calclock"};
    static constexpr std::array wholeWords{"dblock", "weblock", "doclock", "rpclock", "runlock"};
    static constexpr std::array otherEndings{
        "block",    "clock",    "flock",   "unlock",   "deadlock", "livelock",  "gridlock",   "padlock", "doorlock",
        "airlock",  "wedlock",  "warlock", "hemlock",  "sherlock", "bullock",   "pollock",    "matlock", "whitlock",
        "havelock", "capslock", "numlock", "timelock", "geolock",  "smartlock", "screenlock",
    };
    if (endsWithAnyCase(word, "locks"))
        word.chop(1);
    if (!endsWithAnyCase(word, "lock"))
        return endsWithAnyCase(word, "mutex");
    const auto endsIt = [word](const char* ending) { return endsWithAnyCase(word, ending); };
    const auto isIt = [word](const char* whole) { return word.compare(whole, Qt::CaseInsensitive) == 0; };
    return std::ranges::any_of(wholeWords, isIt) || std::ranges::any_of(lockEndings, endsIt)
        || std::ranges::none_of(otherEndings, endsIt);
}

} // namespace

NamePattern::NamePattern(QByteArray glob)
    : m_glob(std::move(glob))
{
    const auto text = viewOf(m_glob);
    const auto start = std::min(text.find_first_not_of("*?"), text.size());
    m_literal = QByteArrayView(text.substr(start, text.find_first_of("*?[\\", start) - start)).toByteArray();
    m_startsWithLiteral = start == 0;
    if (text.find_first_of("[\\") == std::string_view::npos)
        m_ending = QByteArrayView(text.substr(text.find_last_of("*?") + 1)).toByteArray();
}

bool NamePattern::matches(QByteArrayView name) const
{
    if (!viewOf(name).ends_with(viewOf(m_ending)))
        return false;
    const auto literal = viewOf(m_literal);
    const bool mayMatch =
        m_startsWithLiteral ? viewOf(name).starts_with(literal) : viewOf(name).find(literal) != std::string_view::npos;
    return mayMatch && matchesGlob(name, m_glob);
}

bool hasWord(QByteArrayView name, const QByteArrayList& words)
{
    const bool takesCompounds = words.contains(anyLockCompound);
    while (!name.isEmpty()) {
        const auto length = firstWordLength(name);
        const auto isThis = [&](const QByteArray& word) {
            return word.size() == length && word.compare(name.first(length), Qt::CaseInsensitive) == 0;
        };
        if (length > 0
            && (std::ranges::any_of(words, isThis) || (takesCompounds && isLockCompound(name.first(length)))))
            return true;
        name = name.sliced(std::max<qsizetype>(length, 1));
    }
    return false;
}

void Rules::add(const Rule& rule)
{
    list << rule;
    if (rule.isHeldLong)
        heldLongNames += rule.names;
    if (rule.ignores || rule.isHeldLong)
        return;
    for (const auto& pattern : rule.names) {
        if (std::ranges::find(wantedNames, pattern.glob(), &NamePattern::glob) == wantedNames.end())
            wantedNames << pattern;
    }
    for (const auto& word : rule.words) {
        if (!wantedWords.contains(word))
            wantedWords << word;
    }
}

bool Rules::mayAskFor(QByteArrayView name) const
{
    return hasWord(name, wantedWords)
        || std::ranges::any_of(wantedNames, [name](const NamePattern& pattern) { return pattern.matches(name); });
}

Result<std::shared_ptr<const Library>> Rules::libraryNamed(const QString& name) const
{
    QStringList names;
    for (const auto& library : libraries) {
        if (library->name.compare(name.trimmed(), Qt::CaseInsensitive) == 0)
            return library;
        names << library->name;
    }
    return fail(ErrorCode::InvalidInput,
                Tr::tr("There is no library “%1”. Choose one of: %2.").arg(escaped(name.toUtf8()), names.join(", ")));
}

} // namespace lockscope::inspect
