#include "common/ProcessList.h"

#include "lockscope/base/platform/Platform.h"

#include <algorithm>

namespace lockscope::app {

namespace {

/// No longer than any password, since the command line cannot grow.
constexpr const char* hiddenText = "*";

/// It does not parse, since the window stays open with a URL that is wrong.
std::string withoutLogin(std::string url)
{
    const auto scheme = url.find("://");
    const auto start = scheme == std::string::npos ? 0 : scheme + 3;
    if (url.find('?', start) != std::string::npos)
        return url.substr(0, start) + hiddenText;
    if (const auto end = url.rfind('@'); end != std::string::npos && end > start)
        url.replace(start, end - start, hiddenText);
    return url;
}

std::string shownValue(const std::string& option, const std::string& value)
{
    if ((option == "--sentinel-password" || option == "--password-command") && !value.empty())
        return hiddenText;
    return option == "--url" || value.find("://") != std::string::npos ? withoutLogin(value) : value;
}

std::string shownWord(std::string previous, const std::string& word)
{
    // The parser takes `--url= VALUE` for `--url VALUE`.
    if (previous.ends_with('='))
        previous.pop_back();
    auto shown = shownValue(previous, word);
    const auto equals = shown.find('=');
    if (!shown.starts_with("--") || equals == std::string::npos)
        return shown;
    return shown.substr(0, equals + 1) + shownValue(shown.substr(0, equals), shown.substr(equals + 1));
}

} // namespace

void hidePasswordsFromProcessList(int argc, const char* const* argv)
{
    const std::vector<std::string> words(argv, argv + argc);
    auto shown = words;
    for (size_t index = 1; index < words.size(); ++index)
        shown[index] = shownWord(words[index - 1], words[index]);
    // The command has an entry of its own, from which it may take a password as we do.
    if (const auto dashes = std::ranges::find(shown, "--"); shown.end() - dashes > 2)
        shown.erase(dashes + 2, shown.end());
    if (shown != words)
        platform::setProcessTitle(shown);
}

} // namespace lockscope::app
