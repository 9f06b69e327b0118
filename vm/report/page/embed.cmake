# Writes page_text.cpp in the working directory: report.html, with each file that it links to put in
# place, split where the data goes.
set(folder ${CMAKE_CURRENT_LIST_DIR})
file(READ ${folder}/report.html page)

file(READ ${folder}/report.css style)
string(REPLACE "<link rel=\"stylesheet\" href=\"report.css\">" "<style>\n${style}</style>" page "${page}")
file(GLOB scripts RELATIVE ${folder} ${folder}/*.js)
foreach(name ${scripts})
  file(READ ${folder}/${name} script)
  string(REPLACE "<script src=\"${name}\">" "<script>\n${script}" page "${page}")
endforeach()

string(REPLACE "THE_DATA" ")page\";\nconstexpr std::string_view kPageTail = R\"page(" page "${page}")
file(WRITE page_text.cpp "#include \"vm/report/page.h\"
namespace tazza::report {
constexpr std::string_view kPageHead = R\"page(${page})page\";
}
")
