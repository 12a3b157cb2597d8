title:
  en: My first book
  zh-Hans: 我的第一本书
languages: [en, zh-Hans]
macros:
  \E: \mathbb{E}
