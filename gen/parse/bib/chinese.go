package bib

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// chinesePeople tells a list, 王五,赵六, from the two halves of one name, 龚, 光鲁.
func (n name) chinesePeople() (list []person) {
	words := slices.Concat(n.parts...)
	if len(words) == 2 && isHan(words[1]) && (!n.isWhole(words[0]) || !n.isWhole(words[1])) {
		return []person{{surname: words[0] + words[1]}}
	}
	for _, words := range n.parts {
		switch {
		case !isHan(words[0]):
			list = append(list, fromWords(words))
		case slices.ContainsFunc(words, func(word string) bool { return !isHan(word) || utf8.RuneCountInString(word) == 1 }):
			list = append(list, person{surname: strings.Join(words, "")})
		default:
			for _, word := range words {
				list = append(list, person{surname: word})
			}
		}
	}
	return list
}

// commonSurnames has the commonest in both scripts. Japanese names, whose halves are as long as
// whole Chinese names, seldom start both halves with one.
const commonSurnames = `王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖萧蕭田董袁潘于蒋蔣
蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏韦韋付傅方白邹鄒孟熊秦邱江尹薛闫阎段雷侯龙龍史陶黎贺賀顾顧毛郝
龚龔邵万萬钱錢严嚴覃武戴莫孔向汤湯常温溫康施文牛樊葛邢安齐齊易乔喬伍庞龐颜顏倪庄莊聂聶章鲁魯岳翟殷詹申欧歐耿关關兰蘭焦俞左柳甘祝
包宁尚符舒阮柯纪紀梅童凌毕畢单單季裴霍涂成苗谷盛曲翁冉骆駱蓝藍路游辛靳管柴蒙鲍鮑华華喻祁蒲房滕屈饶饒解牟艾尤阳时穆农司卓古吉缪简洪赖賴`

var doubleSurnames = strings.Fields("欧阳 歐陽 司马 司馬 司徒 诸葛 諸葛 上官 夏侯 皇甫 东方 東方 慕容 令狐 公孙 公孫 尉迟 尉遲 端木 申屠")

// isWhole reports whether a word could be a whole name in Chinese.
func (n name) isWhole(word string) bool {
	return utf8.RuneCountInString(word) > 1 && !slices.Contains(doubleSurnames, word) && (n.tight || strings.ContainsRune(commonSurnames, firstRune(word)))
}
