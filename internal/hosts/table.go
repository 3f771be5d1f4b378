package hosts

import (
	"regexp"
	"strings"
)

// The documents that rules cite. Any other source is a GitHub issue or pull request.
const (
	openAISDK        = "openai-go v3.105.0, shared/shared.go"
	openAIStrictDocs = "developers.openai.com/api/docs/guides/structured-outputs"
	anthropicDocs    = "platform.claude.com/docs/en/agents-and-tools/tool-use/define-tools"
	anthropicSDK     = "anthropic-sdk-go v1.84.0, message.go"
	anthropicStrict  = "platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules"
	geminiSDK        = "google.golang.org/genai v1.79.1, types.go"
	bedrockDocs      = "docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html"
	bedrockStrict    = "docs.aws.amazon.com/bedrock/latest/userguide/structured-output.html"
	bedrockSDK       = "bedrockruntime v1.50.6, types/types.go"
	ollamaSource     = "ollama/ollama fb3076099, api/types.go"
	mcpTools         = "modelcontextprotocol 2025-11-25, server/tools.mdx"
	mcpSchema        = "modelcontextprotocol 2025-11-25, schema.ts"
)

// Lists that several rows share.
const (
	strictFormats = "date date-time duration email hostname ipv4 ipv6 time uuid"
	numericBounds = "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf"
	// beyondOpenAPI lists the keywords that neither genai.Schema nor Ollama's types have a field for.
	beyondOpenAPI = `oneOf allOf not if then else const exclusiveMinimum exclusiveMaximum multipleOf uniqueItems
		prefixItems contains minContains maxContains unevaluatedItems additionalProperties patternProperties propertyNames
		unevaluatedProperties dependentRequired dependentSchemas dependencies additionalItems $ref $dynamicRef definitions`
	geminiName = `[A-Za-z_][A-Za-z0-9_.:-]{0,127}`
)

var (
	geminiSDKs  = strings.Fields("google.golang.org/genai github.com/google/generative-ai-go cloud.google.com/go/vertexai")
	geminiWords = regexp.MustCompile(`(?i)gemini|google|vertex|genai|func(tion)?_?decl`)
)

// table holds the hosts. Where evidence fits several, the first is taken.
var table = []*Host{
	{
		Name: "openai", Title: "OpenAI",
		signs: signs{
			sdks:       strings.Fields("github.com/openai/openai-go github.com/sashabaranov/go-openai github.com/Azure/azure-sdk-for-go/sdk/ai/azopenai"),
			words:      regexp.MustCompile(`(?i)openai`),
			schemaKeys: []string{"parameters"},
			otherKeys:  []string{"type", "strict"},
		},
		rules: []rule{
			nameOutside(`[A-Za-z0-9_-]{1,64}`).from(openAISDK),
			nullSchema.from("tingly-dev/tingly-box#1415"),
			rootOtherType.from(openAIStrictDocs),
			rootWithoutProperties.from("openai/openai-agents-python#454"),
			keywords(atRoot, "anyOf oneOf allOf enum not").from("anomalyco/opencode#35516"),
			bareArray.from("spacelift-io/spacectl#402"),
		},
	},
	{
		Name: "openai-strict", Title: "OpenAI's strict mode", modeOf: "openai", strict: true,
		rules: []rule{
			openObject.from(openAIStrictDocs),
			optionalProperty.from(openAIStrictDocs),
			undeclaredRequired.from("camel-ai/camel#2629"),
			keywords(anywhere, "allOf not if then else dependentRequired dependentSchemas").from(openAIStrictDocs),
			keywords(anywhere, "oneOf").from("docker/docker-agent#4155"),
			keywords(anywhere, "propertyNames patternProperties").from("BuilderIO/agent-native#3085"),
			besideRef.from("docker/docker-agent#4155"),
			formatOutside(strictFormats).from(openAIStrictDocs),
			deeperThan(10).from(openAIStrictDocs),
			moreThan(5000, "properties").from(openAIStrictDocs),
			moreThan(1000, "enum").from(openAIStrictDocs),
		},
	},
	{
		Name: "anthropic", Title: "Anthropic",
		signs: signs{
			sdks:       strings.Fields("github.com/anthropics/anthropic-sdk-go github.com/charmbracelet/anthropic-sdk-go github.com/liushuangls/go-anthropic"),
			words:      regexp.MustCompile(`(?i)anthropic|claude`),
			schemaKeys: []string{"input_schema"},
			otherKeys:  strings.Fields("type strict cache_control defer_loading input_examples allowed_callers eager_input_streaming"),
		},
		rules: []rule{
			nameOutside(`[A-Za-z0-9_-]{1,128}`).from(anthropicDocs),
			argumentNameOutside(`[A-Za-z0-9_.-]{1,64}`).from("anthropics/claude-code#79418"),
			noSchema.from(anthropicSDK),
			nullSchema.from(anthropicSDK),
			rootNoObject.from(anthropicSDK),
			keywords(atRoot, "anyOf oneOf allOf").from("anthropics/claude-code#40075"),
		},
	},
	{
		Name: "anthropic-strict", Title: "Anthropic's strict mode", modeOf: "anthropic", strict: true,
		rules: []rule{
			keywords(anywhere, "oneOf not minLength maxLength maxItems uniqueItems "+numericBounds).from(anthropicStrict),
			minItemsOverOne.from(anthropicStrict),
			extraProperties.from(anthropicStrict),
			besideAnyOf.from(anthropicStrict),
			recursiveRef.from(anthropicStrict),
			advancedPattern.from(anthropicStrict),
			enumOfNonScalars.from(anthropicStrict),
			formatOutside(strictFormats + " uri").from(anthropicStrict),
		},
	},
	{
		Name: "gemini", Title: "Gemini", Dialect: OpenAPI, Lenient: true,
		signs: signs{sdks: geminiSDKs, words: geminiWords, schemaKeys: []string{"parameters"}},
		rules: []rule{
			nameOutside(geminiName).from(geminiSDK),
			nullOutput.from("google/adk-go#381"),
			bareArray.from("DEEIX-AI/DEEIX-Chat#546"),
			typeList.from("aoci-spec/aoci-code#61"),
			keywords(anywhere, "$schema $defs "+beyondOpenAPI).from(geminiSDK),
			itemsOffArray.from("anomalyco/opencode#11889"),
			propertiesOffObject.from("blackwell-systems/agent-lsp#2"),
			undeclaredRequired.from("probelabs/probe#569"),
			enumOfNonStrings.from("Draculabo/AntigravityManager#260"),
		},
	},
	{
		Name: "gemini-json", Title: "Gemini's parametersJsonSchema",
		signs: signs{
			sdks: geminiSDKs, words: geminiWords,
			schemaKeys: []string{"parametersJsonSchema", "parameters_json_schema"},
			otherKeys:  strings.Fields("parameters response responseJsonSchema behavior"),
		},
		rules: []rule{
			nameOutside(geminiName).from(geminiSDK),
			nullOutput.from("google/adk-go#381"),
			nullSchema.from(geminiSDK),
			rootOtherType.from(geminiSDK),
		},
	},
	{
		Name: "bedrock", Title: "Bedrock",
		signs: signs{
			sdks:       []string{"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"},
			words:      regexp.MustCompile(`(?i)bedrock|converse|^ToolSpecification$|MemberToolSpec$|^(?-i:toolSpec)$`),
			schemaKeys: []string{"inputSchema"},
		},
		rules: []rule{
			nameOutside(`[A-Za-z0-9_-]{1,64}`).from(bedrockDocs),
			noDescription.from(bedrockDocs),
			noSchema.from(bedrockSDK),
			nullSchema.from(bedrockSDK),
			rootNoObject.from("earendil-works/pi#8279"),
		},
	},
	{
		Name: "bedrock-strict", Title: "Bedrock's strict mode", modeOf: "bedrock", strict: true,
		rules: []rule{
			keywords(anywhere, "minLength maxLength "+numericBounds).from(bedrockStrict),
			minItemsOverOne.from(bedrockStrict),
			extraProperties.from(bedrockStrict),
			recursiveRef.from(bedrockStrict),
			enumOfNonScalars.from(bedrockStrict),
			formatOutside(strictFormats + " uri").from(bedrockStrict),
		},
	},
	{
		Name: "ollama", Title: "Ollama", Lenient: true,
		signs: signs{sdks: []string{"github.com/ollama/ollama/api"}, words: regexp.MustCompile(`(?i)ollama`), schemaKeys: []string{"parameters"}},
		rules: []rule{
			booleanArgument.from(ollamaSource),
			ignored(atRoot, "anyOf").from(ollamaSource),
			ignored(anywhere, beyondOpenAPI+` format pattern minimum maximum minLength maxLength minItems maxItems
				minProperties maxProperties`).from(ollamaSource),
		},
	},
	{
		Name: "mcp", Title: "MCP",
		signs: signs{
			sdks:       strings.Fields("github.com/modelcontextprotocol/go-sdk github.com/mark3labs/mcp-go"),
			words:      regexp.MustCompile(`(?i)mcp`),
			schemaKeys: []string{"inputSchema"},
			otherKeys:  strings.Fields("title outputSchema annotations icons execution _meta"),
		},
		rules: []rule{
			nameOutside(`[A-Za-z0-9_.-]{1,128}`).from(mcpTools),
			noSchema.from(mcpSchema),
			nullSchema.from(mcpSchema),
			rootNoObject.from(mcpSchema),
			booleanArgument.from(mcpSchema),
			outputNoObject.from(mcpSchema),
		},
	},
}
