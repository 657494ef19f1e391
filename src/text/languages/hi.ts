import { defineRules, headingOf, holds, opensWith, wordSet, writtenOpening } from "./rules.ts";
import { remembering, stripping } from "./stems.ts";

export const rules = defineRules({
  // With the names of the Latin letters, in which initials are written.
  titles: wordSet("डॉ डा प्रो श्री पं स्व मो ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी आर एस टी यू वी mr mrs dr"),
  numberLabels: wordSet("रु सं पृ नं क्र"),
  abbreviations: wordSet("कि मी किमी लि प्रा"),
  openers: wordSet("यह वह ये वे इस उस इसके लेकिन उन्होंने"),
  joiners: wordSet("और या का की के को में से पर ने कि"),
  speechVerbs: wordSet("कहा पूछा बताया बोले"),
  stopWords: wordSet(`
    अपना अपनी अपने अब आप इन इस इसके इसी उन उनका उनकी उनके उन्हें उन्होंने उस उसके एक और कई कब कर करते करना करने कहा कहाँ का
    कि किया किए किसी की कुछ के कैसे को कोई कौन क्या क्यों गई गए गया जब जा जो तक तथा तो था थी थे दिया दी द्वारा न नहीं ने पर
    फिर बहुत बाद भी मैं में यह यहाँ या ये रहा रही रहे लिए लेकिन वह वे सकता साथ से हम ही हुआ हुई हुए है हैं हो होगा होगी होता`),
  personal: wordSet("मैं मुझे मेरा मेरी हम हमें हमारा हमारे आप तुम"),
  stem: remembering(stripping(2, "ियों ियाँ ियां ाओं ाएँ ाएं ों ें ता ती ते ना ने ा ी े ि")),
  credits: [/(?:^|[ (])(?:फोटो|फ़ोटो|तस्वीर|स्रोत) ?: /],
  dangling: opensWith("वह, वे, यह, ये, उन्होंने, उसने, उन(?:का|की|के), इस(?:के|से|लिए), लेकिन, और, मगर, हालांकि, वहीं"),
  pronouns: opensWith("वह, वे, यह, ये, उन्होंने, उसने, उन(?:का|की|के), इस(?:के|से)"),
  firstPerson: wordSet("मैं मुझे मेरा मेरी हम हमें हमारा हमारे"),
  connectives: writtenOpening("लेकिन, (?:हालांकि|इसके अलावा)[,]?"),
  listCues: holds("न, नहीं, मत, निम्नलिखित"),
  notices: [/^(यह|ये) भी पढ़ें|यहा[ँं] क्लिक करें$|सब्सक्राइब करें$|सर्वाधिकार सुरक्षित/],
  asideHeading: headingOf("विषय सूची, अनुक्रमणिका, आभार, संदर्भ(?: सूची)?, इन्हें भी देखें"),
  appendixHeading: headingOf("परिशिष्ट(?: .*)?"),
});
