import { FLOOD } from "../sources/samples.ts";

const documents = Object.values(FLOOD).map((text) => ({ text }));

export const EXAMPLES: { query: string; variables?: object }[] = [
  {
    query: `# Press the play button, or Ctrl-Enter.
# The other tabs have more examples.
query Summarize($documents: [DocumentInput!]) {
  summarize(
    input: { documents: $documents, options: { sentences: 3 } }
  ) {
    text
    sentences {
      documentIndex
      sentence { start end }
    }
  }
}
`,
    variables: { documents },
  },
  {
    query: `# Why each sentence was picked, or was not.
query Explain($documents: [DocumentInput!]) {
  summarize(input: { documents: $documents }) {
    rationale(baseline: LEAD) { text }
    candidates(first: 5) {
      nodes {
        sentence { text }
        reason { code text }
        contributions { feature contribution }
      }
    }
  }
}
`,
    variables: { documents },
  },
  {
    query: `# What bears on a question, in at most 40 words.
query Ask($documents: [DocumentInput!], $question: String) {
  summarize(
    input: {
      documents: $documents
      options: { query: $question, words: 40 }
    }
  ) {
    text
    notes { message }
  }
}
`,
    variables: { question: "Why did the flood wall fail?", documents },
  },
  {
    query: `# Stores three reports as one cluster of a corpus.
mutation Store($documents: [DocumentInput!]!) {
  corpusCreate(name: "example", encoder: "all-MiniLM-L6-v2") {
    name
  }
  documentsAdd(corpus: "example", documents: $documents) {
    corpus { parameters { beta gamma lambda } }
    clusters { key summary { text } }
  }
}
`,
    variables: { documents: Object.entries(FLOOD).map(([key, text]) => ({ key, cluster: "flood", text })) },
  },
  {
    query: `# What is stored.
query Corpora {
  corpora(first: 10) {
    nodes {
      name
      clusters(first: 3) {
        totalCount
        nodes { key summary { text } }
      }
    }
  }
}
`,
  },
];
